#include "editor/story/story_so_far.h"

#include "editor/story/building/world.h"
#include "editor/story/search/search.h"
#include "editor/story/search/slice.h"

#include <ranges>

namespace playbench::editor::story {

namespace {

/// A search follows only what its goal depends on. This makes its moves again with all variables.
class Replay {
public:
    Replay(const Model& model, std::vector<bool> searched, Budget& budget)
        : values(model.variables.size()), searched_(std::move(searched)),
          runner_(model, {}, allBut(model, model.position), budget) {
        // The search follows the player by one of these two, and this by the other.
        for (std::size_t variable = 0; variable < searched_.size(); ++variable) {
            searched_[variable] = searched_[variable] && runner_.tracks(static_cast<int>(variable));
        }
    }

    void make(const Leg& leg) {
        const Changes wanted = searchedAmong(leg.changes);
        const Run& run = runner_.run(leg.move, values);
        const Run::Node* best = nullptr;
        for (const int end : run.ends) {
            if (const Run::Node& node = run.nodes[end];
                (best == nullptr || (best->doubt != sure && node.doubt == sure)) &&
                searchedAmong(node.changes) == wanted) {
                best = &node;
            }
        }
        for (const auto& [variable, value] : best != nullptr ? best->changes : wanted) {
            values[variable] = value;
        }
    }

    Values values;

private:
    static std::vector<bool> allBut(const Model& model, int variable) {
        std::vector<bool> tracked(model.variables.size(), true);
        tracked[variable] = false;
        return tracked;
    }

    Changes searchedAmong(Changes changes) const {
        std::erase_if(changes, [&](const auto& change) { return !searched_[change.first]; });
        return changes;
    }

    std::vector<bool> searched_;
    Runner runner_;
};

sim::StoryProgress storyOfValues(const content::Content& all, const Model& model,
                                 const Values& start, const Values& values) {
    sim::StoryProgress story;
    for (const auto& [slot, quest] : model.quests) {
        if (values[quest.stage] != 0) {
            std::ranges::transform(quest.objectives, std::back_inserter(story.quests[slot]),
                                   [&](int objective) { return values[objective]; });
        }
    }
    for (std::size_t variable = 0; variable < values.size(); ++variable) {
        const RecordKey& key = model.variables[variable].key;
        if (key.type == "flags" && values[variable] != 0) {
            story.flags.push_back(key.id);
        } else if (key.type == "items" && values[variable] != start[variable]) {
            story.items[all.find<content::ItemDef>(key.id).slot] =
                values[variable] - start[variable];
        }
    }
    // What was dropped on the way is picked up.
    for (const auto& [variable, drop] : model.drops) {
        if (values[variable] > start[variable]) {
            story.items[drop.item.slot] += drop.count * (values[variable] - start[variable]);
        }
    }
    for (const auto& [variable, keys] : model.spends) {
        std::ranges::copy_if(keys | std::views::take(values[variable]),
                             std::back_inserter(story.spent), [](auto key) { return key != 0; });
    }
    std::ranges::sort(story.spent);
    return story;
}

} // namespace

std::optional<sim::StoryProgress> storyBefore(const content::Content& all,
                                              content::Ref<content::ModeDef> mode,
                                              content::Ref<content::CharacterDef> character,
                                              content::Ref<content::QuestDef> quest) {
    // A person is waiting for this.
    constexpr std::int64_t mostWork = 60'000'000;
    const Survey survey(all);
    std::int64_t work = 0;
    const Model model = World(survey, mode, {character, true}).build(work);
    if (!model.isWhole) {
        return std::nullopt;
    }
    Budget budget = {mostWork};
    const Goal goal = {Goal::Kind::Pass, model.facts.at({keyOf(all, quest)})};
    const std::vector<bool> searched = allVariables(model, goal, budget);
    const std::vector<Leg> way = Search(model, goal, searched, budget).findWay();
    if (way.size() < 2) {
        return std::nullopt;
    }
    budget = {mostWork};
    Replay replay(model, searched, budget);
    replay.make(way.front());
    const Values start = replay.values;
    for (const Leg& leg : std::span(way).subspan(1, way.size() - 2)) {
        replay.make(leg);
    }
    const bool isReady = std::ranges::all_of(all[quest].prerequisites, [&](auto before) {
        return replay.values[model.quests.at(before.slot).stage] == complete;
    });
    if (!isReady || model.moves[way.back().move].kind == Move::Kind::Travel) {
        replay.make(way.back());
    } else if (way.size() == 2) {
        return std::nullopt;
    }
    return storyOfValues(all, model, start, replay.values);
}

} // namespace playbench::editor::story

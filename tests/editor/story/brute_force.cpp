#include "tests/editor/story/brute_force.h"

#include "editor/dialogue/flow.h"
#include "runtime/sim/actors/actors.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/levels/placed.h"
#include "runtime/sim/story/story.h"
#include "runtime/sim/world.h"
#include "tests/support/projects.h"

#include <map>

namespace playbench::tests {

namespace {

using editor::Location;

class BruteForce {
public:
    explicit BruteForce(const content::ContentPtr& all)
        : all_(*all), simulation_(must(sim::Simulation::start(all, {.characters = {"hero"}}))) {}

    Playable play() {
        arrive(-1, {});
        for (int from = 0; from < std::ssize(states_); ++from) {
            if (states_[from].outcome == sim::Outcome::Playing) {
                states_[from].offers.empty() ? roam(from) : answer(from);
            }
        }
        for (int state = 0; state < std::ssize(states_); ++state) {
            const std::set<int> later = reachableFrom(state);
            const auto any = [&](auto test) {
                return std::ranges::any_of(later, [&](int other) { return test(states_[other]); });
            };
            if (!any([](const sim::State& one) { return one.offers.empty(); })) {
                found_.traps.insert(all_.idOf(states_[state].offers.front().dialogue));
            }
            const bool wins =
                any([](const sim::State& one) { return one.outcome == sim::Outcome::Victory; });
            found_.canBeWon = found_.canBeWon || wins;
            found_.hasDeadEnd = found_.hasDeadEnd || (!wins && states_[state].offers.empty());
            for (const auto& [from, place] : rewardsOnTheWayTo_[state]) {
                if (later.contains(from)) {
                    found_.endlessRewards.insert(place);
                }
            }
        }
        return found_;
    }

private:
    sim::World& world() { return const_cast<sim::World&>(simulation_.world()); }
    sim::Row body() { return sim::rowOf(world(), world().players.front().body); }
    void load(int state) { must(simulation_.restore(states_[state], all_.version())); }

    void roam(int from) {
        load(from);
        const std::size_t count = world().stage.entities.size();
        for (std::size_t index = 0; index < count; ++index) {
            load(from);
            const sim::Placed placed = world().stage.entities[index];
            const auto& who = world().actors.identity;
            const auto enemy = std::ranges::find(who, placed.key, &sim::Identity::placedBy);
            if (enemy != who.end()) {
                sim::strike(world(), static_cast<sim::Row>(enemy - who.begin()),
                            {sim::Cause::Weapon, body(), 100});
            }
            world().actors.place(body(), placed.area.centre());
            if (placed.as<content::NpcRoleDef>() != nullptr) {
                must(simulation_.apply(sim::Interact{0}));
            } else {
                simulation_.step();
            }
            arrive(from, {});
        }
    }

    void answer(int from) {
        const sim::Offer offer = states_[from].offers.front();
        for (int option = 0; option < std::ssize(offer.options); ++option) {
            load(from);
            std::vector<Location> rewards;
            if (const int choice = offer.options[option].choice; choice >= 0) {
                rewards = rewardsIn(all_[offer.dialogue].lines[offer.line].choices[choice].action,
                                    placeOf(offer, choice));
            }
            must(simulation_.apply(sim::Choose{0, option}));
            arrive(from, rewards);
        }
    }

    Location placeOf(const sim::Offer& offer, int choice = -1) const {
        return {{"dialogues", all_.idOf(offer.dialogue)},
                editor::dialogue::Row{offer.line, choice}.pointer()};
    }

    static std::vector<Location> rewardsIn(const script::Actions& actions, const Location& place) {
        const auto gives = [](const script::Action& one) {
            return one.verb == script::Verb::GiveGold || one.verb == script::Verb::GiveItem;
        };
        return std::vector<Location>(std::ranges::any_of(actions, gives) ? 1 : 0, place);
    }

    void arrive(int from, std::vector<Location> rewards) {
        world().actors.place(body(), world().level.start);
        // An exit waits two ticks after an arrival.
        simulation_.step();
        simulation_.step();
        if (world().offers.empty()) {
            noteProgress();
        } else if (const sim::Offer& offer = world().offers.front();
                   offer.kind == sim::OfferKind::Dialogue) {
            const content::LineDef& line = all_[offer.dialogue].lines[offer.line];
            std::ranges::copy(rewardsIn(line.action, placeOf(offer)), std::back_inserter(rewards));
            found_.reached.insert(placeOf(offer));
            for (const sim::Option& option : offer.options) {
                found_.reached.insert(placeOf(offer, option.choice));
            }
            if (!line.choices.empty() && offer.options.front().choice < 0) {
                found_.emptyMenus.insert(placeOf(offer));
            }
        }
        const auto [known, isNew] = index_.try_emplace(key(), states_.size());
        if (isNew) {
            states_.push_back(world());
        }
        next_[from].insert(known->second);
        for (const Location& place : rewards) {
            rewardsOnTheWayTo_[known->second].emplace(from, place);
        }
    }

    void noteProgress() {
        for (const sim::QuestState& state : world().quests) {
            const editor::RecordKey quest = {"quests", all_.idOf(state.quest)};
            found_.reached.insert({quest});
            if (state.complete) {
                found_.completedQuests.insert(quest.id);
            }
            for (std::size_t index = 0; index < all_[state.quest].objectives.size(); ++index) {
                const int progress = sim::progressOf(world(), state, index);
                if (progress > 0) {
                    found_.advancedObjectives.insert({quest, childPointer("/objectives", index)});
                }
                if (progress == all_[state.quest].objectives[index].target) {
                    found_.reached.insert({quest, childPointer("/objectives", index)});
                }
            }
        }
        for (const sim::Holding& held : sim::findKit(world(), body())->holdings) {
            found_.reached.insert(
                {{"items", all_.idOf(content::Ref<content::ItemDef>{held.source.slot})}});
        }
    }

    std::set<std::string> key() {
        std::set<std::string> facts(world().flags.begin(), world().flags.end());
        const auto add = [&](const std::string& name, auto... numbers) {
            facts.insert((name + ... + (" " + std::to_string(numbers))));
        };
        add("run", world().here().slot, world().livingEnemies, static_cast<int>(world().outcome));
        for (const sim::QuestState& state : world().quests) {
            add("quest", state.quest.slot, static_cast<int>(state.complete));
            for (std::size_t index = 0; index < all_[state.quest].objectives.size(); ++index) {
                add("objective", state.quest.slot, index, sim::progressOf(world(), state, index));
            }
        }
        for (const sim::Holding& held : sim::findKit(world(), body())->holdings) {
            add("item", held.source.slot, held.level);
        }
        for (const std::uint64_t spent : world().level.spent) {
            add("spent", spent);
        }
        for (const sim::Offer& offer : world().offers) {
            add("offer", static_cast<int>(offer.kind), offer.npc.slot, offer.line,
                static_cast<int>(offer.leadsToTrade));
        }
        return facts;
    }

    std::set<int> reachableFrom(int state) {
        std::set<int> seen = {state};
        for (std::vector open = {state}; !open.empty();) {
            const int at = open.back();
            open.pop_back();
            std::ranges::copy_if(next_[at], std::back_inserter(open),
                                 [&](int other) { return seen.insert(other).second; });
        }
        return seen;
    }

    const content::Content& all_;
    sim::Simulation simulation_;
    std::vector<sim::State> states_;
    std::map<std::set<std::string>, int> index_;
    std::map<int, std::set<int>> next_;
    std::map<int, std::set<std::pair<int, Location>>> rewardsOnTheWayTo_;
    Playable found_;
};

} // namespace

Playable playEverything(const content::ContentPtr& all) {
    return BruteForce(all).play();
}

} // namespace playbench::tests

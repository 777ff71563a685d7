#include "editor/story/building/builder.h"

namespace playbench::editor::story {

Builder::Builder(const Survey& surveyed, content::Ref<content::ModeDef> played, const Scope& scope)
    : survey(surveyed), all(surveyed.all), mode(played),
      characters(scope.character ? std::vector{scope.character} : all.poolOf(all[mode].characters)),
      cast(survey, mode) {
    characterVariable = variable(static_cast<int>(characters.size()));
    wealthVariable = variable();
    for (const Item item :
         scope.followsEveryItem ? all.all<content::ItemDef>() : std::vector<Item>()) {
        cast.storyItems.insert(item.slot);
    }
    for (const Synergy synergy : cast.synergies) {
        if (needsAreMet(synergy).isExact()) {
            exactSynergies_[synergy.slot] = variable();
        }
    }
    model.bargains = cast.bargains;
    indexTriggers();
    charge(cast.records.size() + cast.scripts.size());
}

bool Builder::isFull() const {
    // About a million steps, which take 200 MB.
    constexpr std::int64_t mostWork = 5'000'000;
    return work_ > mostWork;
}

int Builder::add(Step step) {
    charge(4 + step.test.size());
    model.steps.push_back(std::move(step));
    return static_cast<int>(model.steps.size()) - 1;
}

int Builder::site(Location place, std::string deed) {
    charge(4);
    model.sites.push_back({std::move(place), std::move(deed)});
    return static_cast<int>(model.sites.size()) - 1;
}

int Builder::variable(int most) {
    model.variables.push_back({.most = most});
    return static_cast<int>(model.variables.size()) - 1;
}

int Builder::dropVariable(Item item, int count, int most) {
    const int lying = variable(most);
    model.variables[lying].isSpare = true;
    model.drops[lying] = {item, count};
    return lying;
}

int Builder::named(const RecordKey& key, int most) {
    const auto [entry, isNew] = variables_.try_emplace(key);
    if (isNew) {
        entry->second = variable(most);
        model.variables.back().key = key;
    }
    return entry->second;
}

int Builder::questVariable(Quest quest) {
    const auto [entry, isNew] = model.quests.try_emplace(quest.slot);
    if (isNew) {
        entry->second.stage = named(keyOf(all, quest), complete);
        for (const content::ObjectiveDef& objective : all[quest].objectives) {
            entry->second.objectives.push_back(variable(objective.target));
        }
    }
    return entry->second.stage;
}

int Builder::objectiveVariable(Quest quest, std::size_t objective) {
    questVariable(quest);
    return model.quests[quest.slot].objectives[objective];
}

int Builder::itemVariable(Item item) {
    // More of one item than this are not told apart.
    constexpr int mostItems = 12;
    if (!cast.storyItems.contains(item.slot)) {
        return -1;
    }
    const int held = named(keyOf(all, item), std::min(all[item].maxCount, mostItems));
    model.variables[held].isCapped = model.variables[held].most < all[item].maxCount;
    return held;
}

int Builder::when(Test test, int next, int site) {
    return add({.test = std::move(test), .next = {next}, .site = site});
}

int Builder::change(int variable, int amount, bool adds, int next, int site) {
    if (variable < 0) {
        return next;
    }
    if (const RecordKey& key = model.variables[variable].key; key.type == "items") {
        hasChangedTags_ |= cast.synergyItems.contains(all.find<content::ItemDef>(key.id).slot);
    }
    return add(
        {.next = {next}, .variable = variable, .amount = amount, .adds = adds, .site = site});
}

int Builder::block(Test test, const Body& body, int next, int site) {
    const int first = static_cast<int>(model.steps.size());
    const int inner = test.isNever() || isFull() ? next : body(next);
    return inner == next ? next
                         : add({.test = std::move(test),
                                .next = {inner},
                                .otherwise = next,
                                .blockStart = first,
                                .site = site});
}

int Builder::earn(int next) {
    return next == done ? done : add({.next = {next}, .isEarned = true});
}

void Builder::move(Test guard, int site, int body, Move::Kind kind) {
    if (body != done && !guard.isNever()) {
        model.moves.push_back(
            {kind, add({.test = std::move(guard), .next = {body}, .isBeat = true, .site = site})});
    }
}

int Builder::question(Test test, int site) {
    model.moves.push_back({Move::Kind::Question, when(std::move(test), done, site)});
    return model.moves.back().entry;
}

} // namespace playbench::editor::story

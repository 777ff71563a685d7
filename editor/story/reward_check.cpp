#include "editor/story/mode_check.h"

namespace playbench::editor::story {

// Whether rewards have an end.

/// Whether a line or choice shuts itself off for good.
bool ModeCheck::isOnce(const Location& place) const {
    const auto flags = model_.latches.find(place);
    return flags != model_.latches.end() && std::ranges::any_of(flags->second, [&](int flag) {
               return model_.variables[flag].onlyRises;
           });
}

/// Whether the item can be had again and again for less than it may pay.
bool ModeCheck::mayBringProfit(const RecordKey& item) {
    const auto gifts = model_.gifts.find(item);
    return model_.bargains.contains(item) ||
           (gifts != model_.gifts.end() &&
            std::ranges::any_of(gifts->second, [&](const Location& place) {
                const Goal goal = {Goal::Kind::Repeat, model_.rewards.at(place), true};
                return !isUnplayed(goal) && !isOnce(place) && findFault(goal).kind != Kind::No;
            }));
}

Verdict ModeCheck::findProfit(const Location& place, const std::vector<int>& steps) {
    const Goal goal = {Goal::Kind::Profit, steps};
    if (!model_.hasPrices || isUnplayed(goal) || isOnce(place) ||
        (place.key.type == "items" && !mayBringProfit(place.key))) {
        return {};
    }
    const auto bargain = model_.bargains.find(place.key);
    if (bargain == model_.bargains.end() || !bargain->second) {
        return ask(goal);
    }
    // The prices alone show this one. The search only looks for the way there, or that there is
    // none.
    const Verdict verdict = search(goal, Slice::All, share_ / 16);
    return isUndecided(verdict.kind) ? Verdict{.kind = Kind::Yes, .hitPlace = place} : verdict;
}

void ModeCheck::checkRewards() {
    std::map<Location, Verdict> verdicts;
    for (const auto& [place, steps] : model_.rewards) {
        if (const Goal goal = {Goal::Kind::Repeat, steps}; !isUnplayed(goal) && !isOnce(place)) {
            verdicts[place] = findFault(goal);
        }
    }
    std::map<Location, Verdict> profits;
    for (const auto& [place, steps] : model_.payments) {
        const Verdict verdict =
            verdicts[place].kind == Kind::Yes ? Verdict() : findProfit(place, steps);
        if (verdict.kind == Kind::Yes) {
            profits[verdict.hitPlace] = verdict;
        } else if (verdict.kind != Kind::No) {
            verdicts[place] = verdict;
        }
    }
    for (const auto& [place, verdict] : profits) {
        if (verdicts[place].kind != Kind::Yes) {
            verdicts.erase(place);
            report(verdict, place, "", "endless-reward",
                   "This pays more than it costs, so gold can be made without end.");
        }
    }
    for (const auto& [place, verdict] : verdicts) {
        report(verdict, place, "this reward has an end", "endless-reward",
               "This reward can be collected without end.");
    }
}

} // namespace playbench::editor::story

#include "editor/story/mode_check.h"

#include "editor/story/search/playthroughs.h"
#include "editor/story/search/slice.h"
#include "runtime/base/wording.h"

namespace playbench::editor::story {

std::string describe(const std::vector<Beat>& path) {
    constexpr std::size_t mostNamed = 6;
    std::vector<std::pair<std::string, int>> deeds;
    for (const Beat& beat : path) {
        if (!deeds.empty() && deeds.back().first == beat.deed) {
            ++deeds.back().second;
        } else if (!beat.deed.empty()) {
            deeds.emplace_back(beat.deed, 1);
        }
    }
    const std::size_t skipped = deeds.size() - std::min(deeds.size(), mostNamed);
    std::string text = skipped > 0 ? "after " + countOf(skipped, "other step") : "";
    for (std::size_t index = skipped; index < deeds.size(); ++index) {
        text += (text.empty() ? "" : "; ") + deeds[index].first +
                (deeds[index].second > 1 ? " ×" + std::to_string(deeds[index].second) : "");
    }
    return text.empty() ? "" : " The way there: " + text + ".";
}

ModeCheck::ModeCheck(const content::Content& all, content::Ref<content::ModeDef> mode,
                     const Model& model, const std::vector<QuestLinks>& links, Budget& budget)
    : all_(all), mode_(mode), model_(model), links_(links), budget_(budget),
      share_(budget.left / 6) {
    passed_ = withShare(share_ * 2, [&](Budget& own) { return passedInPlaythroughs(model_, own); });
    checkWinning();
    checkQuests();
    checkKeyItems();
    for (const auto& [id, speeches] : model_.speeches) {
        checkSpeeches(speeches);
    }
    checkConversations();
    checkRewards();
    checkQuestEnds();
    markConsequences();
    for (const Caveat& caveat : model_.caveats) {
        faults.push_back(
            {notProvenCode, Severity::Advice, caveat.place, "Not proven: " + caveat.message});
    }
}

Verdict ModeCheck::search(const Goal& goal, Slice slice, std::int64_t share) {
    if (budget_.isSpent()) {
        return {Kind::OutOfBudget};
    }
    return withShare(share, [&](Budget& own) {
        std::vector<bool> tracked(model_.variables.size());
        if (slice != Slice::Nothing) {
            tracked = (slice == Slice::Near ? nearVariables : allVariables)(model_, goal, own);
        }
        Search one(model_, goal, std::move(tracked), own);
        return goal.kind == Goal::Kind::Profit ? one.findProfit() : one.find();
    });
}

bool ModeCheck::isUnplayed(const Goal& goal) const {
    return std::ranges::any_of(goal.steps, [&](int step) {
        const std::vector<int>& moves = model_.movesOfStep[step];
        return !moves.empty() && model_.moves[moves.front()].kind == Move::Kind::Unplayed;
    });
}

Verdict ModeCheck::ask(const Goal& goal) {
    return search(goal, Slice::Near, share_ / 100).kind == Kind::No
               ? Verdict()
               : search(goal, Slice::All, share_);
}

bool ModeCheck::wasPassed(const std::vector<int>& steps) const {
    return std::ranges::any_of(steps, [&](int step) { return passed_[step]; });
}

Verdict ModeCheck::canPass(const std::vector<int>& steps) {
    return wasPassed(steps) ? Verdict{Kind::Yes} : ask({Goal::Kind::Pass, steps});
}

Finding ModeCheck::notProven(const Location& place, const std::string& claim,
                             const Verdict& verdict) {
    const std::string cause = verdict.place == place
                                  ? "a condition here"
                                  : verdict.place.key.name() + verdict.place.pointer;
    return {notProvenCode, Severity::Advice, place,
            "Not proven: that " + claim + ". " +
                (verdict.kind == Kind::OutOfBudget
                     ? "The search ran out of its budget."
                     : "It depends on " + (verdict.place.key.id.empty() ? "something" : cause) +
                           ", which only play can decide.")};
}

Verdict::Kind ModeCheck::expect(const Verdict& verdict, const Location& place,
                                const std::string& claim, const char* code,
                                const std::string& message) {
    Outlook& outlook = outlooks[place] = {};
    if (verdict.kind == Kind::No) {
        outlook = {Outlook::Kind::Never, {code, Severity::Warning, place, message}};
    } else if (verdict.kind != Kind::Yes) {
        outlook = {Outlook::Kind::Unproven, notProven(place, claim, verdict)};
    }
    return verdict.kind;
}

void ModeCheck::checkKeyItems() {
    for (const auto& [place, steps] : model_.facts) {
        if (place.key.type == "items") {
            expect(model_.steps[steps.front()].test.isNever() ? Verdict() : canPass(steps), place,
                   "this key item can be had", "key-item-unobtainable",
                   "This key item can never be had: nothing that gives it can happen.");
        }
    }
}

/// The steps of the moves that do not lie behind a closed one.
std::set<int> ModeCheck::stepsStillOpen(const std::vector<int>& moves,
                                        const std::set<int>& closed) {
    std::set<int> seen;
    std::vector<int> open;
    open.reserve(moves.size());
    for (const int move : moves) {
        open.push_back(model_.moves[move].entry);
    }
    while (!open.empty()) {
        const int at = open.back();
        open.pop_back();
        if (at >= 0 && seen.insert(at).second) {
            const Step& step = model_.steps[at];
            open.push_back(step.otherwise);
            open.insert(open.end(), step.next.begin(),
                        closed.contains(at) ? step.next.begin() : step.next.end());
        }
    }
    budget_.left -= 12 * std::ssize(seen);
    return seen;
}

/// A line or choice that only lies behind one that has been reported is left out.
void ModeCheck::checkSpeeches(const std::vector<std::pair<Location, std::vector<int>>>& speeches) {
    std::set<int> closed;
    std::set<int> open;
    std::vector<int> openFor;
    bool wasCutOff = false;
    bool isInDoubt = false;
    bool hasGivenUp = false;
    for (const auto& [place, steps] : speeches) {
        if (wasPassed(steps) || hasGivenUp) {
            outlooks[place] = {wasPassed(steps) ? Outlook::Kind::Possible : Outlook::Kind::Open};
            wasCutOff = false;
            continue;
        }
        const std::vector<int> moves = movesOf(model_, {Goal::Kind::Pass, steps});
        budget_.left -= std::ssize(moves);
        if (std::exchange(wasCutOff, moves.empty()) && moves.empty()) {
            continue;
        }
        if (!closed.empty() && !moves.empty() && !budget_.isSpent()) {
            open = std::exchange(openFor, moves) == moves ? std::move(open)
                                                          : stepsStillOpen(moves, closed);
            if (std::ranges::none_of(steps, [&](int step) { return open.contains(step); })) {
                outlooks[place] = {isInDoubt ? Outlook::Kind::Open : Outlook::Kind::Unplayed};
                continue;
            }
        }
        if (const Kind kind = checkSpeech(place, steps); kind != Kind::Yes) {
            closed.insert(steps.begin(), steps.end());
            openFor.clear();
            isInDoubt = isInDoubt || kind != Kind::No;
            hasGivenUp = kind == Kind::OutOfBudget && budget_.isSpent();
        }
    }
}

Verdict::Kind ModeCheck::checkSpeech(const Location& place, const std::vector<int>& steps) {
    const Goal goal = {Goal::Kind::Pass, steps};
    const bool isCutOff = movesOf(model_, goal).empty();
    Verdict verdict;
    if (isUnplayed(goal)) {
        // Nothing is known of the states that it would be played in, so it is enough that some way
        // leads there.
        outlooks[place] = {Outlook::Kind::Unplayed};
        return Kind::Yes;
    }
    if (!isCutOff) {
        verdict = ask(goal);
    }
    const std::string noun = place.pointer.find("choices") != std::string::npos ? "choice" : "line";
    const char* reason = model_.steps[steps.front()].test.isAlways()
                             ? "no way to it can be taken."
                             : "its condition fails whenever it is reached.";
    return expect(verdict, place, "this " + noun + " can be shown", "never-shown",
                  "This " + noun +
                      " can never be shown: " + (isCutOff ? "nothing leads to it." : reason));
}

Verdict ModeCheck::findFault(const Goal& goal) {
    if (goal.kind == Goal::Kind::Pass && !isUnplayed(goal)) {
        return ask(goal);
    }
    // First whatever the conditions say, which is all that is known of a dialogue that nobody has.
    const Verdict verdict = search(goal, Slice::Nothing, share_);
    if (isUnplayed(goal)) {
        return verdict.kind == Kind::Yes ? verdict : Verdict();
    }
    return verdict.kind == Kind::No ? verdict : ask(goal);
}

void ModeCheck::report(const Verdict& verdict, const Location& place, const std::string& claim,
                       const char* code, const std::string& message) {
    if (verdict.kind == Kind::Yes) {
        faults.push_back(
            {code, Severity::Warning, place, message + describe(verdict.path), verdict.path});
    } else if (verdict.kind == Kind::Doubt ||
               (verdict.kind == Kind::OutOfBudget && givenUp_.emplace(place.key, code).second)) {
        faults.push_back(notProven(place, claim, verdict));
    }
}

void ModeCheck::checkConversations() {
    for (const auto& [place, steps] : model_.emptyMenus) {
        report(findFault({Goal::Kind::Pass, steps}), place, "a choice always shows here",
               "empty-menu", "Every choice of this line can be hidden at once.");
    }
    for (const auto& [place, steps] : model_.loops) {
        const Verdict verdict = findFault({Goal::Kind::Trap, steps});
        report(verdict, verdict.kind == Kind::Yes ? verdict.hitPlace : place,
               "this conversation can always be left", "endless-loop",
               "From here the conversation can go round with no way out.");
    }
}

} // namespace playbench::editor::story

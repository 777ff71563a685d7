#include "editor/story/mode_check.h"
#include "editor/story/search/slice.h"

#include <ranges>

namespace playbench::editor::story {

// Whether the game can be won and each quest completed, and whether that stays so.

DeadEnds ModeCheck::findDeadEnds(int step, int stage, std::int64_t share) {
    if (budget_.isSpent()) {
        return {{{Kind::OutOfBudget}}};
    }
    const Goal goal = {Goal::Kind::Pass, {step}};
    const auto find = [&](bool reduces, std::int64_t most) {
        return withShare(most, [&](Budget& own) {
            return Search(model_, goal, allVariables(model_, goal, own), own, reduces)
                .findDeadEnds(stage);
        });
    };
    const auto hasSome = [](const DeadEnds& ends) {
        return !ends.list.empty() && ends.list.front().kind == Kind::Yes;
    };
    DeadEnds ends = find(true, share);
    // Trying every order gives the shortest ways, and all the culprits, if the story is small
    // enough.
    if (hasSome(ends)) {
        if (DeadEnds shortest = find(false, share / 16); hasSome(shortest)) {
            return shortest;
        }
    }
    return ends;
}

void ModeCheck::reportDeadEnds(const DeadEnds& ends, const Location& place,
                               const std::string& subject, const std::string& verb) {
    const std::string loss = "After this, " + subject + " can no longer be " + verb + ".";
    const std::string claim = subject + " can always be " + verb;
    for (const Verdict& end : ends.list) {
        if (end.kind == Kind::Yes) {
            faults.push_back({"dead-end", Severity::Warning,
                              end.place.key.id.empty() ? place : end.place,
                              loss + describe(end.path), end.path});
        } else {
            faults.push_back(notProven(place, claim, end));
        }
    }
}

void ModeCheck::checkWinning() {
    if (model_.win < 0) {
        return;
    }
    const Location& place = model_.sites[model_.steps[model_.win].site].place;
    const DeadEnds ends = findDeadEnds(model_.win, -1, share_ * 2);
    reportDeadEnds(ends, place, "the game", "won");
    if (ends.isImpossible) {
        static const std::map<std::string, std::string> reasons = {
            {"/win_condition", "meets this condition"},
            {"/wave_table", "leads through these waves"},
            {"/floors", "leads out of the last floor"}};
        faults.push_back(
            {"unwinnable", Severity::Warning, place,
             "The game cannot be won: no way of playing " + reasons.at(place.pointer) +
                 (all_[mode_].loseCondition.isEmpty ? "." : " before the game is lost.")});
    }
    // A dead end in a quest that winning needs is one of the game.
    if (!ends.isImpossible && (ends.list.empty() || ends.list.front().kind != Kind::Doubt)) {
        noteNeeded(model_.steps[model_.win].test);
    }
}

void ModeCheck::noteNeeded(const Test& test) {
    if (test.kind == Test::Kind::And) {
        for (const Test& part : test.parts) {
            noteNeeded(part);
        }
    } else if (test.kind == Test::Kind::Between && test.low == complete) {
        if (const RecordKey& key = model_.variables[test.variable].key; key.type == "quests") {
            settleWithPrerequisites(all_.find<content::QuestDef>(key.id));
        }
    }
}

void ModeCheck::settleWithPrerequisites(Quest quest) {
    for (std::vector open = {quest}; !open.empty();) {
        const Quest next = open.back();
        open.pop_back();
        if (settled_.insert(next.slot).second) {
            open.insert(open.end(), all_[next].prerequisites.begin(),
                        all_[next].prerequisites.end());
        }
    }
}

void ModeCheck::checkQuests() {
    // Those in a cycle, which is an error of its own, are left waiting.
    std::map<int, std::size_t> waitingFor;
    std::map<int, std::vector<Quest>> unlocks;
    for (const Quest quest : all_.all<content::QuestDef>()) {
        for (const Quest before : all_[quest].prerequisites) {
            unlocks[before.slot].push_back(quest);
        }
        waitingFor[quest.slot] = all_[quest].prerequisites.size();
        if (all_[quest].prerequisites.empty()) {
            quests_.push_back(quest);
        }
    }
    // The list grows on the way.
    for (std::size_t next = 0; next < quests_.size();) {
        const Quest quest = quests_[next++];
        completes_[quest.slot] = checkQuest(quest);
        std::ranges::copy_if(unlocks[quest.slot], std::back_inserter(quests_),
                             [&](Quest later) { return --waitingFor[later.slot] == 0; });
    }
}

/// Returns whether it can be completed. A quest that only waits for a faulty one is not reported.
Verdict::Kind ModeCheck::checkQuest(Quest quest) {
    const auto both = [](Kind one, Kind other) {
        for (const Kind decisive : {Kind::No, Kind::OutOfBudget, Kind::Doubt}) {
            if (one == decisive || other == decisive) {
                return decisive;
            }
        }
        return Kind::Yes;
    };
    const Location place = {keyOf(all_, quest)};
    const QuestLinks& links = links_[quest.slot];
    Kind starts = Kind::Yes;
    for (const Quest before : all_[quest].prerequisites) {
        starts = both(starts, completes_[before.slot]);
    }
    if (starts == Kind::Yes || links.starters.empty()) {
        starts = expect(links.starters.empty() ? Verdict() : canPass(model_.facts.at(place)), place,
                        "this quest can be started", "quest-never-starts",
                        links.starters.empty()
                            ? "Nothing starts this quest. Give it to an NPC, or add start_quest:" +
                                  place.key.id + " to a line or a trigger."
                            : "This quest can never be started: what starts it (" +
                                  links.starters.front().label +
                                  ") cannot happen while its prerequisites are complete.");
    } else if (starts != Kind::No) {
        outlooks[place] = {Outlook::Kind::Open};
    }
    Kind completes = starts;
    for (std::size_t index = 0; index < links.advancers.size(); ++index) {
        completes = both(completes, checkObjective(quest, index, starts));
    }
    if (completes == Kind::Yes) {
        const Verdict verdict = canPass({model_.quests.at(quest.slot).completion});
        completes = verdict.kind;
        if (isUndecided(completes)) {
            faults.push_back(notProven(place, "this quest can be completed", verdict));
        }
    }
    if (starts == Kind::Yes && completes == Kind::No) {
        const bool isOneMode = all_.all<content::ModeDef>().size() == 1;
        hopelessQuests.push_back({"dead-end", Severity::Warning, place,
                                  "This quest can be started" +
                                      (isOneMode ? "" : " in " + all_[mode_].name) +
                                      ", but no way of playing meets all of its objectives."});
    }
    return completes;
}

Verdict::Kind ModeCheck::checkObjective(Quest quest, std::size_t index, Kind starts) {
    const Location place = {keyOf(all_, quest), childPointer("/objectives", index)};
    const std::vector<Link>& advancers = links_[quest.slot].advancers[index];
    if (starts != Kind::Yes && !advancers.empty()) {
        if (starts != Kind::No) {
            outlooks[place] = {Outlook::Kind::Open};
        }
        return starts;
    }
    const Kind advances =
        expect(advancers.empty() ? Verdict() : canPass(model_.firstProgress.at(place)), place,
               "this objective can be advanced", "objective-never-advances",
               advancers.empty() ? "Nothing advances this objective."
                                 : "What advances this objective (" + advancers.front().label +
                                       ") cannot happen while the quest is active.");
    if (advances != Kind::Yes) {
        return advances;
    }
    const std::string target = std::to_string(all_[quest].objectives[index].target);
    const Kind isMet =
        expect(canPass(model_.facts.at(place)), place, "this objective can reach " + target,
               "objective-falls-short",
               "This objective can never reach " + target +
                   ": there are too few enemies, or other things that count for it.");
    if (isMet == Kind::No) {
        outlooks[place].kind = Outlook::Kind::FallsShort;
    }
    return isMet;
}

void ModeCheck::checkQuestEnds() {
    // The last of a chain first: if it can always be completed, so can those that it needs.
    for (const Quest quest : std::views::reverse(quests_)) {
        if (settled_.contains(quest.slot) || completes_[quest.slot] != Kind::Yes ||
            all_[quest].objectives.empty()) {
            continue;
        }
        const Model::Quest& own = model_.quests.at(quest.slot);
        // Most quests can always be completed whatever the others do, which is quick to show.
        const auto isSafeAlone = [&](Budget& budget) {
            const Goal goal = {Goal::Kind::Pass, {own.completion}};
            return Search(model_, goal, variablesOfQuest(model_, goal, own.stage, budget), budget)
                .findDeadEnds(own.stage)
                .list.empty();
        };
        if (!budget_.isSpent() && withShare(share_ / 100, isSafeAlone)) {
            continue;
        }
        const DeadEnds ends = findDeadEnds(own.completion, own.stage, share_ / 2);
        reportDeadEnds(ends, {keyOf(all_, quest)}, "the quest " + excerpt(all_[quest].title),
                       "completed");
        if (ends.isAlwaysPossible) {
            settleWithPrerequisites(quest);
        }
    }
}

} // namespace playbench::editor::story

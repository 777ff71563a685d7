#include "editor/story/story_check.h"

#include "editor/checks/analysis.h"
#include "editor/export/playable.h"
#include "editor/story/links.h"
#include "editor/story/playthroughs.h"
#include "editor/story/search.h"
#include "editor/story/slice.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <set>

namespace playbench::editor::story {

namespace {

using Kind = Verdict::Kind;
using Quest = content::Ref<content::QuestDef>;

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

/// Asks one mode's model everything.
class Check {
public:
    Check(const content::Content& all, content::Ref<content::ModeDef> mode, Budget budget)
        : all_(all), mode_(mode), model_(buildModel(all, mode)), budget_(budget),
          share_(budget.left / 10), links_(linksOfQuests(all)), closed_(model_.steps.size()) {
        passed_ =
            withShare(share_ * 2, [&](Budget& own) { return passedInPlaythroughs(model_, own); });
        checkWinning();
        checkQuests();
        checkKeyItems();
        checkSpeeches();
        checkFaults();
    }

    /// What can never happen in this mode, which is no fault if it can in another.
    std::vector<Finding> absences;
    std::vector<Finding> faults;

private:
    template <class Work>
    std::invoke_result_t<Work, Budget&> withShare(std::int64_t share, Work work) {
        const std::int64_t granted = std::min(share, budget_.left);
        Budget own = {granted, budget_.isCancelled};
        auto result = work(own);
        budget_.left -= granted - own.left;
        return result;
    }

    Verdict search(const Goal& goal, std::vector<bool> tracked, std::int64_t share) {
        return budget_.isSpent() ? Verdict{Kind::OutOfBudget} : withShare(share, [&](Budget& own) {
            return Search(model_, goal, std::move(tracked), own).find();
        });
    }

    bool isUnplayed(const Goal& goal) const {
        return std::ranges::any_of(movesOf(model_, goal), [&](int move) {
            return model_.moves[move].kind == Move::Kind::Unplayed;
        });
    }

    /// Whether it cannot happen whatever the conditions say.
    bool isRuledOut(const Goal& goal) {
        return search(goal, std::vector<bool>(model_.variables.size()), share_).kind == Kind::No;
    }

    Verdict ask(const Goal& goal) {
        if (isUnplayed(goal)) {
            // Nothing is known of the states that it would be played in.
            const Verdict verdict =
                search(goal, std::vector<bool>(model_.variables.size()), share_);
            return verdict.kind != Kind::Doubt
                       ? verdict
                       : Verdict{goal.kind == Goal::Kind::Pass && !isFault_ ? Kind::Yes : Kind::No};
        }
        if (search(goal, nearVariables(model_, goal), share_ / 100).kind == Kind::No) {
            return {};
        }
        return budget_.isSpent() ? Verdict{Kind::OutOfBudget}
                                 : search(goal, allVariables(model_, goal), share_);
    }

    Verdict canPass(const std::vector<int>& steps) {
        return std::ranges::any_of(steps, [&](int step) { return passed_[step]; })
                   ? Verdict{Kind::Yes}
                   : ask({Goal::Kind::Pass, steps});
    }

    static Finding notProven(const Location& place, const std::string& claim,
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

    /// Returns whether it is sure to be possible.
    bool expect(const Verdict& verdict, const Location& place, const std::string& claim,
                const char* code, const std::string& message) {
        if (verdict.kind != Kind::Yes) {
            absences.push_back(verdict.kind == Kind::No
                                   ? Finding{code, Severity::Warning, place, message}
                                   : notProven(place, claim, verdict));
        }
        return verdict.kind == Kind::Yes;
    }

    void checkWinning() {
        const content::ModeDef& rules = all_[mode_];
        if (model_.win < 0 || !rules.floors.empty() || (rules.waveTable && !rules.waves.endless)) {
            return;
        }
        const Goal goal = {Goal::Kind::Pass, {model_.win}};
        const Location place = model_.sites[model_.steps[model_.win].site].place;
        const auto find = [&](bool reduces, std::int64_t share) {
            return withShare(share, [&](Budget& own) {
                return Search(model_, goal, allVariables(model_, goal), own, reduces)
                    .findDeadEnds();
            });
        };
        std::vector<Verdict> ends = find(true, share_ * 2);
        // Trying every order gives the shortest ways, and all the culprits, if the story is small
        // enough.
        if (!ends.empty() && ends.front().kind == Kind::Yes) {
            std::vector<Verdict> shortest = find(false, share_ / 4);
            ends = !shortest.empty() && shortest.front().kind == Kind::Yes ? std::move(shortest)
                                                                           : ends;
        }
        for (const Verdict& end : ends) {
            if (end.kind != Kind::Yes) {
                faults.push_back(notProven(place, "the game can always be won", end));
            } else if (end.path.size() == 1) {
                faults.push_back(
                    {"unwinnable", Severity::Warning, place,
                     "The game cannot be won: no way of playing meets this condition."});
            } else {
                faults.push_back({"dead-end", Severity::Warning, end.place,
                                  "After this, the game can no longer be won." + describe(end.path),
                                  end.path});
            }
        }
    }

    /// Returns whether it is sure that it can be completed. A quest that only waits for a faulty
    /// one is not reported.
    bool checkQuest(Quest quest) {
        const Location place = {{"quests", all_.idOf(quest)}};
        const QuestLinks& links = links_[quest.slot];
        const bool isReady = std::ranges::all_of(
            all_[quest].prerequisites, [&](Quest before) { return isSound_[before.slot]; });
        const bool starts =
            (isReady || links.starters.empty()) &&
            expect(canPass(model_.facts[place]), place, "this quest can be started",
                   "quest-never-starts",
                   links.starters.empty()
                       ? "Nothing starts this quest. Give it to an NPC, or add start_quest:" +
                             place.key.id + " to a line or a trigger."
                       : "This quest can never be started: what starts it (" +
                             links.starters.front().label +
                             ") cannot happen while its prerequisites are complete.");
        bool completes = starts;
        for (std::size_t index = 0; index < links.advancers.size(); ++index) {
            const Location objective = {place.key, childPointer("/objectives", index)};
            const auto& advancers = links.advancers[index];
            const std::string target = std::to_string(all_[quest].objectives[index].target);
            completes =
                (starts || advancers.empty()) &&
                expect(advancers.empty() ? Verdict() : canPass(model_.firstProgress[objective]),
                       objective, "this objective can be advanced", "objective-never-advances",
                       advancers.empty()
                           ? "Nothing advances this objective."
                           : "What advances this objective (" + advancers.front().label +
                                 ") cannot happen while the quest is active.") &&
                expect(canPass(model_.facts[objective]), objective,
                       "this objective can reach " + target, "objective-falls-short",
                       "This objective can never reach " + target +
                           ": there are too few enemies, or other things that count for it.") &&
                completes;
        }
        return completes;
    }

    void checkQuests() {
        // Prerequisites first. Those in a cycle, which is an error of its own, are left waiting.
        std::vector<Quest> waiting = all_.all<content::QuestDef>();
        while (std::erase_if(waiting, [&](Quest quest) {
                   const bool isDue =
                       std::ranges::all_of(all_[quest].prerequisites, [&](Quest before) {
                           return isSound_.contains(before.slot);
                       });
                   if (isDue) {
                       isSound_[quest.slot] = checkQuest(quest);
                   }
                   return isDue;
               }) != 0) {
        }
    }

    void checkKeyItems() {
        for (const auto& [place, steps] : model_.facts) {
            if (place.key.type == "items") {
                expect(canPass(steps), place, "this key item can be had", "key-item-unobtainable",
                       "This key item can never be had: nothing that gives it can happen.");
            }
        }
    }

    /// Whether every way to the steps is through something that has been reported.
    bool liesBehindReported(const Goal& goal) const {
        const std::vector<int> moves = movesOf(model_, goal);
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
                open.push_back(model_.steps[at].otherwise);
                open.insert(open.end(), model_.steps[at].next.begin(),
                            closed_[at] ? model_.steps[at].next.begin()
                                        : model_.steps[at].next.end());
            }
        }
        return !moves.empty() &&
               std::ranges::none_of(goal.steps, [&](int step) { return seen.contains(step); });
    }

    void checkSpeeches() {
        for (const auto& [id, speeches] : model_.speeches) {
            bool wasCutOff = false;
            for (const auto& [place, steps] : speeches) {
                const Goal goal = {Goal::Kind::Pass, steps};
                const bool isCutOff = movesOf(model_, goal).empty();
                const bool isSettled =
                    std::ranges::any_of(steps, [&](int step) { return passed_[step]; });
                if (isSettled || (std::exchange(wasCutOff, isCutOff) && isCutOff) ||
                    liesBehindReported(goal)) {
                    wasCutOff = isCutOff;
                    continue;
                }
                const std::string noun =
                    place.pointer.find("choices") != std::string::npos ? "choice" : "line";
                const bool isConditional = !model_.steps[steps.front()].test.isAlways();
                if (!expect(canPass(steps), place, "this " + noun + " can be shown", "never-shown",
                            "This " + noun + " can never be shown: " +
                                (isCutOff ? "nothing leads to it."
                                          : (isConditional
                                                 ? "its condition fails whenever it is reached."
                                                 : "no way to it can be taken.")))) {
                    for (const int step : steps) {
                        closed_[step] = true;
                    }
                }
            }
        }
    }

    void checkFault(const Goal& goal, const Location& place, const std::string& claim,
                    const char* code, const std::string& message) {
        const Verdict verdict =
            goal.kind != Goal::Kind::Pass && isRuledOut(goal) ? Verdict() : ask(goal);
        if (verdict.kind == Kind::Yes) {
            faults.push_back({code, Severity::Warning,
                              goal.kind == Goal::Kind::Trap ? verdict.hitPlace : place,
                              message + describe(verdict.path), verdict.path});
        } else if (verdict.kind != Kind::No) {
            faults.push_back(notProven(place, claim, verdict));
        }
    }

    void checkFaults() {
        isFault_ = true;
        for (const auto& [place, steps] : model_.emptyMenus) {
            checkFault({Goal::Kind::Pass, steps}, place, "a choice always shows here", "empty-menu",
                       "Every choice of this line can be hidden at once.");
        }
        for (const auto& [place, steps] : model_.loops) {
            checkFault({Goal::Kind::Trap, steps}, place, "this conversation can always be left",
                       "endless-loop", "From here the conversation can go round with no way out.");
        }
        for (const auto& [place, steps] : model_.rewards) {
            if (!isUnplayed({Goal::Kind::Repeat, steps})) {
                checkFault({Goal::Kind::Repeat, steps}, place, "this reward has an end",
                           "endless-reward", "This reward can be collected without end.");
            }
        }
    }

    const content::Content& all_;
    content::Ref<content::ModeDef> mode_;
    Model model_;
    Budget budget_;
    std::int64_t share_;
    std::vector<QuestLinks> links_;
    std::vector<bool> passed_;
    /// By step: a line or choice that has been reported.
    std::vector<bool> closed_;
    std::map<int, bool> isSound_;
    bool isFault_ = false;
};

/// Buying and selling back is a reward that needs no search.
void checkPrices(const content::Content& all, std::vector<Finding>& findings) {
    const auto& npcs = all.all<content::NpcDef>();
    const bool anyBuys = std::ranges::any_of(npcs, [&](auto npc) { return all[npc].buys; });
    for (const auto npc : std::span(npcs).first(anyBuys ? npcs.size() : 0)) {
        for (const auto item : all[npc].wares) {
            if (all[item].sellPrice > wholePart(all[item].price)) {
                findings.push_back({"endless-reward",
                                    Severity::Warning,
                                    {{"items", all.idOf(item)}, "/sell_price"},
                                    "This sells for more than " + all[npc].name +
                                        " asks for it, so gold can be made without end."});
            }
        }
    }
}

} // namespace

std::vector<Finding> checkStory(const content::Content& all, const std::atomic_bool* isCancelled,
                                std::int64_t budget) {
    std::vector<Finding> findings;
    std::optional<std::map<Location, Finding>> absences;
    for (const auto mode : all.all<content::ModeDef>()) {
        Check check(all, mode, {budget, isCancelled});
        std::ranges::move(check.faults, std::back_inserter(findings));
        std::map<Location, Finding> everywhere;
        for (const Finding& finding : check.absences) {
            if (!absences || absences->contains(finding.place)) {
                const bool wasInDoubt =
                    absences && absences->at(finding.place).code == notProvenCode;
                everywhere[finding.place] = wasInDoubt ? absences->at(finding.place) : finding;
            }
        }
        absences = std::move(everywhere);
    }
    for (auto& [place, finding] : absences.value_or(std::map<Location, Finding>())) {
        findings.push_back(std::move(finding));
    }
    checkPrices(all, findings);
    const auto keyOf = [](const Finding& one) { return std::tie(one.place, one.code); };
    std::ranges::stable_sort(findings, {}, keyOf);
    findings.erase(std::ranges::unique(findings, {}, keyOf).begin(), findings.end());
    return findings;
}

bool hasStory(const ResolvedProject& project) {
    const auto isKey = [&](const RecordPtr& item) {
        return project.valueOf(item->key) != nullptr &&
               textOf(*project.valueOf(item->key), "item_type") == "key_item";
    };
    const Project& records = project.project();
    return !records.records("quests").empty() || !records.records("dialogues").empty() ||
           std::ranges::any_of(records.records("items"), isKey);
}

std::vector<Diagnostic> diagnosticsOf(const ResolvedProject& project,
                                      const std::vector<Finding>& findings) {
    std::vector<Diagnostic> diagnostics;
    for (const Finding& finding : findings) {
        if (const Resolved* record = project.find(finding.place.key);
            record != nullptr && record->value) {
            const Origin origin = originOf(*record, finding.place.pointer);
            diagnostics.push_back({finding.code, finding.severity, finding.message,
                                   origin.record->key, origin.record->key.file(), origin.pointer});
        }
    }
    locate(project.project(), diagnostics);
    return diagnostics;
}

void addStoryCheck(Analysis& analysis) {
    if (const auto all = hasStory(analysis.resolved()) ? playableContent(analysis) : Error{}) {
        analysis.setStory(diagnosticsOf(analysis.resolved(), checkStory(**all)));
    }
}

} // namespace playbench::editor::story

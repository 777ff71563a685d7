#include "editor/checks/checks.h"
#include "editor/checks/effects/holders.h"
#include "editor/checks/survey/script_sites.h"
#include "editor/project/field_values.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

using script::TriggerEvent;
using script::Verb;

constexpr auto neverRunsCode = "never-runs";

bool isAmong(Verb verb, std::initializer_list<Verb> verbs) {
    return std::ranges::count(verbs, verb) != 0;
}

std::string nameOfVerb(Verb verb) {
    return inQuotes(script::verbs()[static_cast<std::size_t>(verb)].name);
}

/// Whether the action needs someone alive, and is about the one who has just died.
bool actsOnTheDead(const ScriptSite& site, const script::Action& action) {
    using enum Verb;
    const bool isAboutSelf = action.subject == script::Subject::Self;
    return site.event == (isAboutSelf ? TriggerEvent::Death : TriggerEvent::Kill) &&
           (isAmong(action.verb, {Heal, Damage, GiveUpgrade, GiveWeapon, Vanish}) ||
            (isAmong(action.verb, {ApplyStatus, Stun}) &&
             constantOf(action.option("radius")) == 0.0));
}

/// Why the action cannot work when one of `selves` runs it; empty if it can.
std::string whyItFails(const ScriptSite& site, const script::Action& action,
                       const std::vector<Holder>& selves) {
    using enum Verb;
    std::vector<Holder> targets;
    for (const Holder self : selves) {
        std::ranges::copy(site.targets(action, self), std::back_inserter(targets));
    }
    const auto lacks = [&](Holder holder) { return std::ranges::count(targets, holder) == 0; };
    if (targets.empty()) {
        return "there is no other party for 'other.' to mean";
    }
    if (action.verb == SetDamage && site.event != TriggerEvent::Deal) {
        return "it works only in a 'deal' trigger";
    }
    if (action.verb == Trade && site.place != ScriptSite::Place::Dialogue &&
        !site.followsActions()) {
        return "it works only in a dialogue";
    }
    if (isAmong(action.verb, {GiveGold, TakeGold, GiveXp, Trade, AddDefender, Unlock}) &&
        lacks(Holder::Player)) {
        const bool hasOther =
            action.subject == script::Subject::Self && site.other != ScriptSite::Other::Never;
        return "it works only on a player, and is about " + describeHolders(targets) +
               (hasOther ? ". With 'other.' in front it is about the other party" : "");
    }
    if (action.verb == Vanish && lacks(Holder::Enemy)) {
        return "it works only on an enemy, and is about " + describeHolders(targets);
    }
    return actsOnTheDead(site, action) ? "it is about the one who has just died" : "";
}

/// The checks of one script's actions.
class ActionsCheck {
public:
    ActionsCheck(Inspection& record, const ScriptSite& site) : record_(record), site_(site) {
        for (const Holder holder : allHolders) {
            const Atom presence = site.presenceFor(holder);
            if (presence != never) {
                possible_.push_back(holder);
            }
            if (presence != never && record.holds(presence)) {
                actual_.push_back(holder);
                modes_ |= record.modesWhere(presence);
            }
        }
        isJudgedInPlay_ = record.holds(appears(record.key())) && servesOnly(record, site.pointer);
    }

    void run() {
        if (site_.event && !checkEvent()) {
            return;
        }
        for (const script::Action& action : site_.actions) {
            const std::string lead = nameOfVerb(action.verb) + " does nothing here: ";
            if (const std::string why =
                    possible_.empty() ? "" : whyItFails(site_, action, possible_);
                !why.empty()) {
                record_.warning(neverRunsCode, site_.pointer, lead + why + ".");
            } else if (const std::string idle = whyItIdles(action); !idle.empty()) {
                record_.advice(noEffectCode, site_.pointer, lead + idle + ".");
            }
        }
    }

private:
    bool lacks(Atom system) { return (modes_ & record_.modesWhere(system)) == 0; }

    /// Leaves those holders whom the event reaches, and returns whether the trigger can run.
    bool checkEvent() {
        const std::string trigger = parentPointer(site_.pointer);
        const std::string event = inQuotes(textOf(*site_.owner, "on"));
        const std::string lead = "This trigger never runs: ";
        const auto leavesNone = [&](std::vector<Holder>& holders) {
            const std::string all = describeHolders(holders);
            std::erase_if(holders, [&](Holder holder) { return !site_.reaches(holder); });
            return holders.empty() && !all.empty()
                       ? event + " happens only to players, and it belongs to " + all
                       : "";
        };
        if (const std::string why = leavesNone(possible_); !why.empty()) {
            record_.warning(neverRunsCode, trigger + "/on", lead + why + ".");
            return false;
        }
        if (numberAt(site_.owner, "/chance", 1) <= 0) {
            record_.advice(noEffectCode, trigger + "/chance", lead + "its chance is 0.");
            return false;
        }
        std::string why = actual_.empty() ? whyItNeverWorks(record_) : leavesNone(actual_);
        why = why.empty() ? whyEventNeverComes(event) : why;
        if (isJudgedInPlay_ && !why.empty()) {
            record_.advice(noEffectCode, trigger + "/on", lead + why + ".");
            return false;
        }
        return true;
    }

    std::string whyEventNeverComes(const std::string& event) {
        if (record_.key().type == "defenders" && numberAt(&record_.value(), "/max_health") <= 0 &&
            (site_.event == TriggerEvent::Hurt || site_.event == TriggerEvent::Death)) {
            return "a defender without health cannot be hurt";
        }
        return lacks(site_.needs) ? event + " never happens in a mode that has it" : "";
    }

    /// Why an action that could work does not in this project; empty if it may.
    std::string whyItIdles(const script::Action& action) {
        if (!isJudgedInPlay_ || actual_.empty()) {
            return "";
        }
        if (action.verb == Verb::Repair && lacks(about(Topic::WallsDefended))) {
            return "no mode that has it defends walls";
        }
        if (action.verb == Verb::Trade && site_.place != ScriptSite::Place::Dialogue &&
            lacks(about(Topic::TriggersInTalk))) {
            return "it works only in a dialogue, and none sets this off";
        }
        if (action.verb == Verb::Unlock && lacks(about(Topic::Profile))) {
            return "no mode that has it keeps a profile";
        }
        if (action.verb == Verb::Unlock &&
            !record_.holds(about(Topic::Locked, "weapons", action.target.id))) {
            return inQuotes(action.target.id) + " is not among any loadout's locked weapons";
        }
        for (const script::OptionDeclaration& option :
             script::verbs()[static_cast<std::size_t>(action.verb)].options) {
            if (option.name == "count" && constantOf(action.option("count")).value_or(1) < 1 &&
                (action.verb != Verb::Spawn ||
                 constantOf(action.option("up_to")).value_or(1) < 1)) {
                return "its count is less than 1";
            }
        }
        return whyItFails(site_, action, actual_);
    }

    Inspection& record_;
    const ScriptSite& site_;
    /// Who could run the script, going by its record alone, and who has it in play.
    std::vector<Holder> possible_;
    std::vector<Holder> actual_;
    Modes modes_ = 0;
    bool isJudgedInPlay_ = false;
};

/// Why what the instruction reads has nothing to say here; empty if it has.
std::string whyItIsBlank(const ScriptSite& site, const script::Instruction& step) {
    const auto question = questionOf(step);
    if (question == script::Question::Item && site.event != TriggerEvent::Pickup) {
        return "'item:' never holds here: it asks what a 'pickup' trigger has picked up.";
    }
    const bool isAboutActor = question || step.operation == script::Operation::Stat ||
                              step.operation == script::Operation::Variable;
    return isAboutActor && step.subject == script::Subject::Other &&
                   site.other == ScriptSite::Other::Never
               ? "There is no other party here, so 'other.' always reads 0 or no."
               : "";
}

void checkReads(Inspection& record, const ScriptSite& site) {
    for (const script::Expression& expression : site.expressions) {
        for (const script::Instruction& step : expression.code) {
            if (const std::string why = whyItIsBlank(site, step); !why.empty()) {
                record.warning(neverRunsCode, site.pointer, why);
            }
        }
    }
}

} // namespace

void checkScriptEffects(Inspection& record) {
    forEachSite(record, [&](const ScriptSite& site) {
        const bool lacksEvent = site.pointer.starts_with("/triggers/") && !site.event;
        if (!site.isPartOfPlay() || lacksEvent || record.hasErrorAt(site.pointer)) {
            return;
        }
        checkReads(record, site);
        if (!site.actions.empty()) {
            ActionsCheck(record, site).run();
        }
    });
}

} // namespace playbench::editor

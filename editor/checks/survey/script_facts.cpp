#include "editor/checks/survey/facts.h"
#include "editor/checks/survey/fold.h"
#include "editor/checks/survey/script_sites.h"
#include "editor/project/field_values.h"
#include "runtime/script/parser.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

using script::Verb;

RecordKey keyOf(const script::Mention& mention) {
    return {mention.type, mention.id};
}

bool setsOffTriggers(const script::Action& action) {
    using enum Verb;
    const auto quiet = {Heal, GiveGold, TakeGold, SetFlag, ClearFlag, Trade, Unlock, Repair};
    return std::ranges::count(quiet, action.verb) == 0;
}

void addAction(const Surveyed& record, const ScriptSite& site, const script::Action& action,
               Holder target, Atom runs) {
    Facts& facts = record.facts;
    const RecordKey named = keyOf(action.target);
    const Atom runsOnPlayer = target == Holder::Player ? runs : never;
    switch (action.verb) {
    case Verb::GiveItem:
    case Verb::GiveUpgrade:
    case Verb::GiveWeapon:
    case Verb::ApplyStatus:
        return facts.give(named, target, runs);
    case Verb::Spawn:
    case Verb::PlaceHazard:
    case Verb::StartQuest:
        return facts.add(appears(named), runs);
    case Verb::AddDefender:
        return facts.add(appears(named), runsOnPlayer);
    case Verb::Fire:
        return facts.add(about(Topic::Wields, named, target), runs);
    case Verb::Unlock:
        return facts.add(about(Topic::Unlocked, named), runsOnPlayer, about(Topic::Profile));
    case Verb::SetFlag:
        return facts.add(about(Topic::FlagSet, named.id), runs);
    case Verb::Trade:
        if (site.place == ScriptSite::Place::Dialogue) {
            facts.add(about(Topic::OpensWares, record.key), always);
        } else if (site.followsActions()) {
            facts.add(about(Topic::TradeByTrigger), runsOnPlayer, about(Topic::TriggersInTalk));
        }
        break;
    default:
        break;
    }
}

void addStatReads(Facts& facts, const ScriptSite& site, Holder self, Atom runs) {
    for (const script::Expression& expression : site.expressions) {
        for (const script::Instruction& step : expression.code) {
            if (step.operation != script::Operation::Stat) {
                continue;
            }
            for (const Holder subject : site.subjects(step.subject, self)) {
                facts.add(about(Topic::Reads, keyOf(expression.mentions[step.operand]), subject),
                          runs);
            }
        }
    }
}

void addRuns(const Surveyed& record, const ScriptSite& site, Holder self) {
    Facts& facts = record.facts;
    const Atom runs = facts.both(site.presenceFor(self), site.needs);
    addStatReads(facts, site, self, runs);
    for (const script::Action& action : site.actions) {
        for (const Holder target : site.targets(action, self)) {
            addAction(record, site, action, target, runs);
        }
        if (site.place == ScriptSite::Place::Dialogue && setsOffTriggers(action)) {
            facts.add(about(Topic::TriggersInTalk), runs);
        }
    }
}

void addFlagNames(Facts& facts, const ScriptSite& site) {
    for (const script::Expression& expression : site.expressions) {
        for (const script::Instruction& step : expression.code) {
            if (questionOf(step) == script::Question::Flag) {
                facts.add(about(Topic::FlagRead, expression.mentions[step.operand].id), always);
            }
        }
    }
    for (const script::Action& action : site.actions) {
        if (action.verb == Verb::SetFlag && site.place != ScriptSite::Place::Scenario) {
            facts.names.emplace_back(about(Topic::Flags), action.target.id);
        }
    }
}

/// The step by which the action is sure to set off more scripts, if it is.
std::optional<Link> loopStepOf(const RecordKey& key, const ScriptSite& site,
                               const script::Action& action) {
    using enum script::TriggerEvent;
    const Verb verb = action.verb;
    // A count that is worked out may come to 0, and so end a loop.
    const auto brings = [&] { return constantOf(action.option("count")).value_or(0) >= 1; };
    const bool gives = (verb == Verb::GiveItem && brings()) || verb == Verb::GiveUpgrade ||
                       verb == Verb::GiveWeapon || verb == Verb::ApplyStatus;
    if ((verb == Verb::Spawn && key.type == "enemies" && brings()) ||
        (gives && site.event == Gain)) {
        return Link{Topic::ScriptLoop, key, keyOf(action.target), site.pointer};
    }
    if (verb == Verb::Damage && site.event == Hurt && action.subject == script::Subject::Self) {
        return Link{Topic::ScriptLoop, key, key, site.pointer};
    }
    if (verb == Verb::Fire && (site.event == Hit || site.event == Deal)) {
        // A weapon's triggers answer only to its own hits, and any other record's to all.
        return Link{Topic::FiringLoop, key, key.type == "weapons" ? keyOf(action.target) : key,
                    site.pointer};
    }
    return std::nullopt;
}

/// A chance or a condition may end a loop, so only scripts without them count.
void addLoopSteps(const Surveyed& record, const ScriptSite& site, Holder self) {
    if (site.place != ScriptSite::Place::Game || numberAt(site.owner, "/chance", 1) < 1 ||
        !script::isBlank(textOf(*site.owner, "condition"))) {
        return;
    }
    for (const script::Action& action : site.actions) {
        if (const auto step = loopStepOf(record.key, site, action);
            step && !site.subjects(action.subject, self).empty()) {
            record.facts.links.push_back(*step);
        }
    }
}

/// That a part of a condition may be true, and that it may be false.
struct Outcomes {
    Atom yes = always;
    Atom no = always;
};

Atom whenAnswerMayBeYes(script::Question question, const script::Mention& subject) {
    if (question == script::Question::Flag || question == script::Question::Tag) {
        return about(question == script::Question::Flag ? Topic::FlagSet : Topic::TagHeld,
                     subject.id);
    }
    return appears(keyOf(subject));
}

Outcomes outcomesOf(Facts& facts, const script::Expression& condition,
                    const script::Instruction& step, std::span<const Outcomes> operands) {
    switch (step.operation) {
    case script::Operation::Ask:
        return {whenAnswerMayBeYes(*questionOf(step), condition.mentions[step.operand]), always};
    case script::Operation::Not:
        return {operands[0].no, operands[0].yes};
    case script::Operation::And:
        return {facts.both(operands[0].yes, operands[1].yes),
                facts.either(operands[0].no, operands[1].no)};
    case script::Operation::Or:
        return {facts.either(operands[0].yes, operands[1].yes),
                facts.both(operands[0].no, operands[1].no)};
    default:
        return {};
    }
}

} // namespace

Atom mayHold(Facts& facts, const std::string& condition) {
    const auto parsed = script::parseCondition(condition);
    if (!parsed) {
        return always;
    }
    if (const auto constant = constantOf(*parsed)) {
        return *constant != 0 ? always : never;
    }
    return fold<Outcomes>(*parsed,
                          [&](const script::Instruction& step, auto operands) {
                              return outcomesOf(facts, *parsed, step, operands);
                          })
        .yes;
}

void addScriptFacts(const Surveyed& record) {
    const schema::Node* schema = record.catalog.find(record.key.type);
    if (schema == nullptr) {
        return;
    }
    schema::forEachField(*schema, record.value, [&](const schema::Field& field) {
        const auto site = siteOf(record.catalog, record.key, record.value, field);
        if (!site) {
            return;
        }
        addFlagNames(record.facts, *site);
        for (const Holder self : allHolders) {
            if (site->presenceFor(self) != never && site->reaches(self) &&
                (!site->event || numberAt(site->owner, "/chance", 1) > 0)) {
                addRuns(record, *site, self);
                addLoopSteps(record, *site, self);
            }
        }
    });
}

} // namespace playbench::editor

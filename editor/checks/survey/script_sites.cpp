#include "editor/checks/survey/script_sites.h"

#include "editor/project/field_values.h"
#include "editor/schema/scripts.h"
#include "runtime/script/parser.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

using script::TriggerEvent;

bool isAttack(std::optional<TriggerEvent> event) {
    return event == TriggerEvent::Hit || event == TriggerEvent::Deal || event == TriggerEvent::Kill;
}

Atom systemFor(TriggerEvent event) {
    switch (event) {
    case TriggerEvent::Dash:
        return about(Topic::Dashes);
    case TriggerEvent::WaveStart:
    case TriggerEvent::WaveEnd:
        return about(Topic::Waves);
    case TriggerEvent::Arrive:
        return about(Topic::Travel);
    default:
        return always;
    }
}

template <class PresenceOf>
void setPresence(ScriptSite& site, PresenceOf presenceOf) {
    std::ranges::transform(allHolders, site.presence.begin(), presenceOf);
}

void setOnlyHolder(ScriptSite& site, Holder holder, Atom presence) {
    setPresence(site, [&](Holder one) { return one == holder ? presence : never; });
}

/// `gain` runs for whoever gets the record, even if it is not worn or is meant for a defender. A
/// weapon's attacks may also come from `fire` or an enemy's move.
Atom triggerPresence(const RecordKey& key, const Json& value, TriggerEvent event, Holder holder) {
    if (event == TriggerEvent::Gain && key.type == "defenders" && holder == Holder::Player) {
        return appears(key);
    }
    if (event == TriggerEvent::Gain && isCarried(key.type)) {
        const bool isMeantForIt = holder == Holder::Defender && value.contains("defender");
        return about(isMeantForIt ? Topic::Works : Topic::Has, key, holder);
    }
    return key.type == "weapons" && isAttack(event) ? about(Topic::Wields, key, holder)
                                                    : worksFor(key, value, holder);
}

bool isPlainFormula(const schema::Script& parsed) {
    return parsed.mentions.empty() && parsed.actions.empty() &&
           std::ranges::all_of(parsed.expressions, [](const script::Expression& expression) {
               return std::ranges::count(expression.code, script::Subject::Other,
                                         &script::Instruction::subject) == 0;
           });
}

void placeTrigger(ScriptSite& site, const RecordKey& key, const Json& value) {
    const auto event = script::parseTriggerEvent(textOf(*site.owner, "on"));
    if (!event) {
        return;
    }
    site.event = *event;
    site.needs = systemFor(*event);
    if (isAttack(*event)) {
        site.other = ScriptSite::Other::Always;
    } else if (*event == TriggerEvent::Hurt || *event == TriggerEvent::Death || site.isStatus) {
        site.other = ScriptSite::Other::Maybe;
    }
    setPresence(site, [&](Holder holder) { return triggerPresence(key, value, *event, holder); });
}

void placeInGame(ScriptSite& site, const RecordKey& key, const Json& value) {
    const std::string& pointer = site.pointer;
    if (pointer.starts_with("/triggers/")) {
        placeTrigger(site, key, value);
    } else if (key.type == "enemies") {
        site.other =
            pointer.starts_with("/moves/") ? ScriptSite::Other::Always : ScriptSite::Other::Maybe;
        setOnlyHolder(site, Holder::Enemy, appears(key));
    } else if (site.isStatus) {
        site.other = ScriptSite::Other::Maybe;
        setPresence(site, [&](Holder holder) { return about(Topic::Has, key, holder); });
    } else if (key.type == "weapons") {
        setPresence(site, [&](Holder holder) { return about(Topic::Wields, key, holder); });
    } else if (key.type == "modes" && pointer.starts_with("/combat/")) {
        site.other = ScriptSite::Other::Maybe;
        site.presence.fill(appears(key));
    } else if (key.type == "items" && pointer == "/action") {
        site.needs = about(Topic::Bag);
        setOnlyHolder(site, Holder::Player,
                      textOf(value, "item_type") == "consumable"
                          ? about(Topic::Has, key, Holder::Player)
                          : never);
    } else {
        // The condition of an item or an upgrade is asked before anyone has it.
        setOnlyHolder(site, Holder::Player,
                      isCarried(key.type) ? about(Topic::Needed, key) : appears(key));
    }
}

} // namespace

bool ScriptSite::reaches(Holder holder) const {
    return holder == Holder::Player || !event || isAttack(event) || event == TriggerEvent::Gain ||
           event == TriggerEvent::Interval || event == TriggerEvent::Hurt ||
           event == TriggerEvent::Death;
}

std::vector<Holder> ScriptSite::opponentsOf(Holder self) const {
    if (isStatus) {
        return {allHolders.begin(), allHolders.end()};
    }
    return self == Holder::Enemy ? std::vector{Holder::Player, Holder::Defender}
                                 : std::vector{Holder::Enemy};
}

std::vector<Holder> ScriptSite::subjects(script::Subject subject, Holder self) const {
    std::vector<Holder> found;
    if (subject != script::Subject::Self && other != Other::Never) {
        found = opponentsOf(self);
    }
    if (subject == script::Subject::Self ||
        (subject == script::Subject::OtherOrSelf && other != Other::Always)) {
        found.push_back(self);
    }
    return found;
}

std::vector<Holder> ScriptSite::targets(const script::Action& action, Holder self) const {
    std::vector<Holder> found = subjects(action.subject, self);
    using enum script::Verb;
    if (action.verb == Fire && !found.empty()) {
        // It starts at the subject, and belongs to whoever runs the script or applied the status.
        found = isStatus ? opponentsOf(self) : found;
        found.push_back(self);
    }
    const auto rewards = {GiveGold, TakeGold, GiveXp, GiveItem, AddDefender, Unlock};
    if (std::ranges::count(found, Holder::Defender) != 0 &&
        std::ranges::count(rewards, action.verb) != 0) {
        found.push_back(Holder::Player);
    }
    if (found.empty() || (action.verb != ApplyStatus && action.verb != Stun)) {
        return found;
    }
    const auto radius = constantOf(action.option("radius"));
    if (radius && *radius > 0) {
        found.clear();
    }
    if (!radius || *radius > 0) {
        std::ranges::copy(opponentsOf(self), std::back_inserter(found));
    }
    return found;
}

bool ScriptSite::followsActions() const {
    if (!event) {
        return pointer == "/at_cap" || pointer.starts_with("/phases/");
    }
    return isAttack(event) || event == TriggerEvent::Gain || event == TriggerEvent::Hurt ||
           event == TriggerEvent::Death || event == TriggerEvent::LevelUp;
}

std::optional<ScriptSite> siteOf(const schema::Catalog& catalog, const RecordKey& key,
                                 const Json& value, const schema::Field& field) {
    auto parsed = schema::parseScript(field.node, field.value);
    if (!parsed || !*parsed || isPlainFormula(**parsed)) {
        return std::nullopt;
    }
    ScriptSite site = {.pointer = field.pointer,
                       .isStatus = key.type == "status_effects",
                       .owner = findValue(value, parentPointer(field.pointer)),
                       .actions = std::move((*parsed)->actions),
                       .expressions = std::move((*parsed)->expressions)};
    if (isTeamField(catalog, key.type, value, field.pointer)) {
        site.place = ScriptSite::Place::Team;
        site.other = ScriptSite::Other::Maybe;
        site.presence.fill(outside);
    } else if (key.type == "scenarios") {
        site.place = ScriptSite::Place::Scenario;
    } else {
        site.place = key.type == "dialogues" ? ScriptSite::Place::Dialogue : site.place;
        placeInGame(site, key, value);
    }
    return site;
}

bool isTeamField(const schema::Catalog& catalog, const std::string& type, const Json& value,
                 const std::string& pointer) {
    static const auto builtIn = schema::Catalog::builtIn();
    if (&catalog == builtIn.get()) {
        return false;
    }
    const schema::Node* root = builtIn->find(type);
    return root == nullptr || schema::nodeAt(*root, value, pointer) == nullptr;
}

std::optional<double> constantOf(const script::Expression& expression) {
    const bool reads = !expression.mentions.empty() ||
                       std::ranges::count(expression.code, script::Operation::Variable,
                                          &script::Instruction::operation) != 0;
    return reads ? std::nullopt : std::optional(expression.evaluate(script::Bindings()));
}

bool mayBePositive(const Json* value, std::string_view pointer) {
    const std::string text = textAt(value, pointer);
    if (text.empty()) {
        return numberAt(value, pointer) > 0;
    }
    const auto formula = script::parseFormula(text, script::Scope::everything());
    return !formula || constantOf(*formula).value_or(1) > 0;
}

std::optional<script::Question> questionOf(const script::Instruction& step) {
    return step.operation == script::Operation::Ask
               ? std::optional(static_cast<script::Question>(step.word))
               : std::nullopt;
}

} // namespace playbench::editor

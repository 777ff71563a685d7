#include "editor/checks/survey/facts.h"

#include "editor/checks/survey/script_sites.h"
#include "editor/project/field_values.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {
namespace {

/// Types that are of use without a mode that names them.
bool standsAlone(const Surveyed& record) {
    const std::string& type = record.key.type;
    return type == "modes" || type == "generators" || type == "languages" || type == "scenarios" ||
           record.key == RecordKey::project() || isBuiltIn(record.key) ||
           !schema::Catalog::isBuiltIn(type);
}

/// Only the team knows what its game does with what its own types and fields name.
void addTeamUse(const Surveyed& record, const RecordKey& target) {
    Facts& facts = record.facts;
    const Atom isNeeded = facts.inAnyMode(about(Topic::Needed, record.key));
    facts.add(appears(target), isNeeded, outside);
    for (const Holder holder : allHolders) {
        if (isCarried(target.type)) {
            facts.add(about(Topic::Has, target, holder), isNeeded, outside);
        } else if (target.type == "stats") {
            facts.add(about(Topic::Reads, target, holder), isNeeded);
        }
    }
}

void addReferenceFacts(const Surveyed& record) {
    Facts& facts = record.facts;
    const Atom isNeeded = about(Topic::Needed, record.key);
    facts.add(isNeeded, standsAlone(record) ? always : appears(record.key));
    for (const Reference& reference : record.references) {
        facts.add(about(Topic::Needed, reference.target), isNeeded);
        if (reference.pointer == "/extends") {
            facts.add(about(Topic::Extended, reference.target), always);
        } else if (isTeamField(record.catalog, record.key.type, record.value, reference.pointer)) {
            addTeamUse(record, reference.target);
        } else if (reference.pointer.starts_with("/prerequisites/")) {
            facts.links.push_back(
                {Topic::PrerequisiteCycle, record.key, reference.target, reference.pointer});
        }
    }
}

} // namespace

void Facts::add(Atom result, Atom first, Atom second) {
    const Rule rule = {result, first, second};
    if (first != never && second != never && (rules.empty() || rules.back() != rule)) {
        rules.push_back(rule);
    }
}

Atom Facts::both(Atom first, Atom second) {
    if (first == never || second == always) {
        return first;
    }
    if (second == never || first == always) {
        return second;
    }
    const Atom result = about(Topic::Both, first, second);
    add(result, first, second);
    return result;
}

Atom Facts::either(Atom first, Atom second) {
    if (first == always || second == never) {
        return first;
    }
    if (second == always || first == never) {
        return second;
    }
    const Atom result = about(Topic::Either, first, second);
    add(result, first);
    add(result, second);
    return result;
}

Atom Facts::inAnyMode(Atom atom) {
    const Atom result = about(Topic::InAnyMode, atom, atom);
    rules.push_back({.result = result, .first = atom, .crossesModes = true});
    return result;
}

void Facts::give(const RecordKey& what, Holder holder, Atom when, double amount, Atom group) {
    if (what.id.empty() || when == never) {
        return;
    }
    add(about(Topic::Has, what, holder), when);
    if (holder != Holder::Player || what.type == "status_effects") {
        return;
    }
    supplies.push_back(
        {.total = about(Topic::Levels, what), .group = group, .when = when, .amount = amount});
    if (what.type == "weapons") {
        const bool isLoadout = group == about(Topic::Group, "loadout");
        add(about(isLoadout ? Topic::InLoadout : Topic::BesidesLoadout, what), when);
    }
}

void Facts::list(const std::string& type, const Json& ids, Atom when) {
    if (ids.empty()) {
        add(about(Topic::Listed, type), when);
    }
    for (const Json& id : ids) {
        add(about(Topic::Listed, type, textAt(&id, "")), when);
    }
}

RecordKey Surveyed::named(const std::string& type, std::string_view pointer) const {
    return {type, textAt(&value, pointer)};
}

std::vector<RecordKey> Surveyed::allNamed(const std::string& type, std::string_view pointer) const {
    std::vector<RecordKey> keys;
    for (const Json& id : listAt(&value, pointer)) {
        keys.push_back({type, textAt(&id, "")});
    }
    return keys;
}

std::shared_ptr<const Facts> factsOf(const ResolvedProject& project, const RecordKey& key) {
    const Json* value = project.valueOf(key);
    if (value == nullptr) {
        return nullptr;
    }
    auto facts = std::make_shared<Facts>();
    const Surveyed record = {key, *value, project.project().catalog(), project.referencesFrom(key),
                             *facts};
    for (const auto gather :
         {addReferenceFacts, addPlaceFacts, addHoldingFacts, addScriptFacts, addWaveFacts}) {
        gather(record);
    }
    return facts;
}

} // namespace playbench::editor

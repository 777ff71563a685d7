#include "editor/schema/compiling/team_fields.h"

#include "editor/schema/compiling/team_schemas.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace playbench::schema {
namespace {

/// Whether its `if` and `else` say no more than which fields a record needs that extends no other.
bool requiresUnlessExtending(const Source& team) {
    const Source otherwise = team.value("else", Source::object());
    return team.value("if", Source()) == Source{{"required", {"extends"}}} &&
           !team.contains("then") && otherwise.size() == 1 && otherwise.contains("required");
}

void addRequired(Source& builtIn, const Source& team) {
    Source& required = builtIn.contains("else") ? builtIn["else"]["required"] : builtIn["required"];
    for (const Source& demands :
         {team, requiresUnlessExtending(team) ? team["else"] : Source::object()}) {
        for (const Source& key : demands.value("required", Source::array())) {
            if (std::ranges::count(required, Source(key)) == 0) {
                required.push_back(key);
            }
        }
    }
    if (required.is_null()) {
        builtIn.erase("required");
    }
}

/// Keeps the team's rules for a built-in group or list as a part of its `allOf`, but for those that
/// are `merged` into it.
void addRules(Source& builtIn, const Source& team, const std::set<std::string>& merged,
              Draft draft) {
    Source rules = Source::object();
    for (const auto& [keyword, value] : team.get_ref<const Source::object_t&>()) {
        if (isRule(keyword) && keyword != "type" && !merged.contains(keyword)) {
            rules[keyword] = value;
        }
    }
    if (rules.empty()) {
        return;
    }
    builtIn["allOf"].push_back(std::move(rules));
    // Unlike the other keyword, this one lets in the fields that the team's rules declare.
    if (isAtLeast(draft, Draft::Of2019) &&
        builtIn.value("additionalProperties", Source()) == false) {
        builtIn.erase("additionalProperties");
        builtIn["unevaluatedProperties"] = false;
    }
}

void addFields(Source& builtIn, const Source& team, const std::string& name, Draft draft) {
    if (team.contains("items") && builtIn.contains("items")) {
        addFields(builtIn["items"], team["items"], name, draft);
        addRules(builtIn, team, {"items", "unevaluatedItems"}, draft);
        return;
    }
    if (!builtIn.contains("properties") || (!name.empty() && !team.contains("properties"))) {
        throw InvalidSchema(inQuotes(name) + " is a built-in field, and cannot be changed.");
    }
    Source& fields = builtIn["properties"];
    const Source added = team.value("properties", Source::object());
    for (const auto& [key, field] : added.get_ref<const Source::object_t&>()) {
        if (fields.contains(key)) {
            addFields(fields[key], field, key, draft);
        } else {
            fields[key] = field;
        }
    }
    for (const char* last : commonFields) {
        if (fields.contains(last)) {
            Source field = std::move(fields[last]);
            fields.erase(last);
            fields[last] = std::move(field);
        }
    }
    addRequired(builtIn, team);
    // A built-in group allows no unknown fields, whatever the team's file says.
    std::set<std::string> merged = {"properties", "required", "additionalProperties",
                                    "unevaluatedProperties"};
    if (requiresUnlessExtending(team)) {
        merged.insert({"if", "else"});
    }
    addRules(builtIn, team, merged, draft);
}

} // namespace

void extendBuiltIn(Source& builtIn, const Source& team) {
    const Draft draft = draftOfFile(team);
    addFields(builtIn, team, "", draft);
    for (const char* keyword :
         {"$id", "id", "$anchor", "$dynamicAnchor", "$recursiveAnchor", "definitions", "$defs"}) {
        if (team.contains(keyword)) {
            builtIn[keyword] = team[keyword];
        }
    }
    // The built-in schemas mean the same in every draft.
    if (draft == Draft::Of2020) {
        builtIn["$schema"] = "https://json-schema.org/draft/2020-12/schema";
    } else if (draft != Draft::Seven) {
        builtIn["$schema"] = team["$schema"];
    }
}

} // namespace playbench::schema

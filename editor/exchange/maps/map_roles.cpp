#include "editor/exchange/maps/map_roles.h"

#include "editor/levels/level.h"
#include "editor/project/cells/cell_text.h"
#include "editor/project/references.h"
#include "editor/schema/fields.h"
#include "editor/schema/scripts.h"
#include "editor/schema/validator.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

namespace {

/// The property that holds a role's field: the one of its very name, or else in another spelling.
std::string propertyFor(const Json& properties, const std::string& field) {
    if (properties.contains(field)) {
        return field;
    }
    const std::string wanted = folded(field);
    for (const auto& member : properties.items()) {
        if (folded(member.key()) == wanted) {
            return member.key();
        }
    }
    return "";
}

/// Map editors capitalise the values of enums, and have types of their own for numbers.
Json spelledFor(const schema::Node& field, const Json& value, const RecordLookup& lookUp) {
    if (!value.is_string()) {
        return value.is_number_float() ? numberJson(value.get<double>()) : value;
    }
    const auto& text = value.get_ref<const std::string&>();
    if (!field.ref.empty()) {
        const std::string id = lookUp({field.ref, text});
        return id.empty() ? text : id;
    }
    if (field.choices && !schema::accepts(field, value)) {
        for (const Json& choice : *field.choices) {
            if (choice.is_string() && folded(choice.get<std::string>()) == folded(text)) {
                return choice;
            }
        }
    }
    // Text is the type that a property has in Tiled until another is chosen.
    const JsonPtr meant = schema::accepts(field, value) ? nullptr : parseJson(text).value;
    return meant && (meant->is_number() || meant->is_boolean()) ? *meant : value;
}

Status checkRoleField(const schema::Node& field, const Json& value, const RecordLookup& lookUp) {
    if (const auto violations = schema::validate(field, value); !violations.empty()) {
        return Error{violations.front().message};
    }
    Status status = Done{};
    schema::forEachField(field, value, [&](const schema::Field& inner) {
        if (const auto script = schema::parseScript(inner.node, inner.value); script && !*script) {
            status = Error{"It is no valid script."};
        }
    });
    for (const Reference& reference : referencesIn(field, value)) {
        if (status && lookUp(reference.target) != reference.target.id) {
            status = Error{"The project's " + reference.target.type + " have no " +
                           inQuotes(reference.target.id) + "."};
        }
    }
    return status;
}

/// Takes the role's fields out of `properties`.
Result<Json> roleFrom(Json& properties, const Json& enumWords, const schema::Property& kind,
                      const RecordLookup& lookUp) {
    Json role = {{"kind", kind.key}};
    for (const auto& [key, field] : kind.node->properties) {
        const std::string name = key == "kind" ? "" : propertyFor(properties, key);
        if (name.empty()) {
            continue;
        }
        const Json* word = findChild(enumWords, name);
        const bool wantsWord = word != nullptr && !schema::accepts(*field, properties[name]);
        if (wantsWord && word->is_null()) {
            return Error{"Its " + inQuotes(name) + " is the value " + properties[name].dump() +
                         " of an enum, which no .tiled-project file beside or above the map has."};
        }
        const Json value = wantsWord ? *word : properties[name];
        properties.erase(name);
        // This is how a field that was left empty is written.
        if (value.is_null() || (value == Json("") && !schema::accepts(*field, value)) ||
            (value == Json("") && !field->ref.empty())) {
            continue;
        }
        role[key] = spelledFor(*field, value, lookUp);
        if (const Status fits = checkRoleField(*field, role[key], lookUp); !fits) {
            return Error{"Its " + inQuotes(name) + " is " +
                         inQuotes(value.is_string() ? value.get<std::string>() : value.dump()) +
                         ". " + fits.error().message};
        }
    }
    const auto violations = schema::validate(*kind.node, role);
    return violations.empty() ? Result<Json>(role) : Error{violations.front().message};
}

} // namespace

std::string roleOfClass(const Project& project, const std::string& category) {
    const std::string word = folded(category);
    const auto& kinds = roleSchema(project.catalog()).variants;
    const auto kind =
        std::ranges::find(kinds, word == "player" || word == "start" ? "playerstart" : word,
                          [](const schema::Property& one) { return folded(one.key); });
    return kind != kinds.end() ? kind->key : "";
}

Status giveRoleOfClass(Json& entity, const std::string& category, const Json& enumWords,
                       const Project& project, const RecordLookup& lookUp) {
    if (category.empty()) {
        return Done{};
    }
    entity["role"] = {{"kind", "marker"}, {"category", category}};
    const std::string kind = roleOfClass(project, category);
    if (kind.empty()) {
        return Done{};
    }
    Json rest = entity.value("properties", Json::object());
    const auto role = roleFrom(
        rest, enumWords, {kind, schema::findProperty(roleSchema(project.catalog()).variants, kind)},
        lookUp);
    if (!role) {
        return Error{"Something of the class " + inQuotes(category) +
                     " became a marker, because its properties do not fit the role " +
                     inQuotes(kind) + ". " + role.error().message};
    }
    entity["role"] = *role;
    entity["properties"] = rest;
    if (rest.empty()) {
        entity.erase("properties");
    }
    return Done{};
}

} // namespace playbench::editor

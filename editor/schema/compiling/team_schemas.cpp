#include "editor/schema/compiling/team_schemas.h"

#include "editor/schema/compiling/keywords.h"
#include "editor/schema/compiling/resources.h"
#include "editor/schema/compiling/team_fields.h"
#include "editor/schema/fields.h"
#include "runtime/base/id.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <set>

namespace playbench::schema {
namespace {

constexpr std::string_view suffix = ".schema.json";

/// Runs `change` on the parsed text, and turns what it throws into an Error.
Result<std::string> rewrite(const std::string& text, const std::function<Source(Source)>& change) {
    if (const JsonPtr parsed = parseJson(text).value; !parsed || !parsed->is_object()) {
        return Error{"A schema must be a JSON object."};
    }
    try {
        return change(parseSource(text)).dump(2) + "\n";
    } catch (const InvalidSchema& failure) {
        return Error{failure.what()};
    } catch (const Source::exception& failure) {
        return Error{std::string("A keyword has the wrong kind of value. ") + failure.what()};
    }
}

/// Generators write a type as a `$ref` to one of its definitions. If that allows no other fields,
/// it has to list those that every type has.
void admitCommonFields(Source& schema) {
    const Source reference = schema.value("$ref", Source());
    if (!reference.is_string() || !reference.get<std::string>().starts_with("#/")) {
        return;
    }
    const Source::json_pointer pointer(fragmentOf(reference.get<std::string>()));
    if (!schema.contains(pointer) || !schema[pointer].is_object()) {
        return;
    }
    Source& target = schema[pointer];
    if (target.value("additionalProperties", Source()) == false ||
        target.value("unevaluatedProperties", Source()) == false) {
        for (const char* key : commonFields) {
            Source field = schema["properties"][key];
            target["properties"].emplace(key, std::move(field));
        }
    }
}

/// The fields that a value of `node` gets without being asked.
std::vector<const Node*> impliedBy(const Node& node) {
    std::vector<const Node*> implied;
    for (const auto& [key, field] : node.properties) {
        const bool isRequired =
            std::ranges::count(node.required, key) != 0 ||
            (node.whenFalse != nullptr && std::ranges::count(node.whenFalse->required, key) != 0);
        if (isRequired && field->editorOnly) {
            throw InvalidSchema(inQuotes(key) + " is editor-only, so it cannot be required.");
        }
        if (isRequired || (field->fallback && field->fallback->is_structured() &&
                           (field->fallback->is_object() || !field->fallback->empty()))) {
            implied.push_back(field);
        }
    }
    const bool startsFilled =
        node.entryCount.fewest > 0 || (node.fallback && !node.fallback->empty());
    for (const Node* entry : {node.items, node.additionalProperties}) {
        if (entry != nullptr && startsFilled) {
            implied.push_back(entry);
        }
    }
    if (node.fallback) {
        // Defaults are also filled into the groups within a default.
        forEachField(node, *node.fallback, [&](const Field& field) {
            if (field.value.is_object() && !field.pointer.empty()) {
                implied.push_back(&field.node);
            }
        });
    }
    for (const Property& variant : node.variants) {
        implied.push_back(variant.node);
    }
    return implied;
}

/// Refuses a schema whose required fields and defaults would make a record without end, or a huge
/// one.
class EndlessSearch {
public:
    void visitAll(const Node& root) {
        std::set<const Node*> seen = {nullptr};
        for (std::vector open = {&root}; !open.empty();) {
            const Node* node = open.back();
            open.pop_back();
            if (!seen.insert(node).second) {
                continue;
            }
            sizeOf(*node, 0);
            for (const auto* children : {&node->properties, &node->variants}) {
                std::ranges::transform(*children, std::back_inserter(open), &Property::node);
            }
            std::ranges::transform(node->patternProperties, std::back_inserter(open),
                                   &PatternProperty::node);
            open.insert(open.end(), node->leadingItems.begin(), node->leadingItems.end());
            open.insert(open.end(), {node->items, node->additionalProperties});
        }
    }

private:
    struct Size {
        /// 0 while it is being worked out.
        std::size_t values = 0;
        int depth = 0;
    };

    Size sizeOf(const Node& node, int above) {
        constexpr std::size_t mostValues = 100'000;
        const auto [known, isNew] = sizes_.try_emplace(&node);
        if (!isNew && known->second.values == 0) {
            throw InvalidSchema(
                "A field holds itself and is required or has a default, so no record would end.");
        }
        if (above + known->second.depth > limits::nesting) {
            throw InvalidSchema("Required fields and defaults nest deeper than the limit of 64.");
        }
        if (isNew) {
            Size size = {.values = 1};
            for (const Node* inner : impliedBy(node)) {
                const Size part = sizeOf(*inner, above + 1);
                size = {size.values + part.values, std::max(size.depth, part.depth + 1)};
            }
            if (size.values > mostValues) {
                throw InvalidSchema("Required fields and defaults come to more values than the "
                                    "limit of 100,000.");
            }
            known->second = size;
        }
        return known->second;
    }

    std::map<const Node*, Size> sizes_;
};

} // namespace

std::string fileOfType(std::string_view type) {
    return std::string(type) + std::string(suffix);
}

std::string typeOfFile(std::string_view file) {
    return std::string(file.ends_with(suffix) ? file.substr(0, file.size() - suffix.size()) : "");
}

Status checkTypeName(std::string_view type) {
    if (!isValidId(type)) {
        return Error{inQuotes(type) + " cannot name a type. " + std::string(idRule)};
    }
    if (const std::string name = lowerCase(type);
        name == "assets" || name == "schemas" || name == "mappings") {
        return Error{inQuotes(type) + " cannot name a type, because that folder has another use."};
    }
    return Done{};
}

std::string guessSingular(std::string_view type) {
    std::string name(type);
    std::ranges::replace(name, '_', ' ');
    if (name.ends_with("ies")) {
        return name.substr(0, name.size() - 3) + "y";
    }
    if (name.ends_with("sses") || name.ends_with("xes") || name.ends_with("ches")) {
        return name.substr(0, name.size() - 2);
    }
    return name.size() > 2 && name.ends_with('s') && !name.ends_with("ss")
               ? name.substr(0, name.size() - 1)
               : name;
}

Result<std::string> completeTeamType(const std::string& type, const std::string& text) {
    if (const Status named = checkTypeName(type); !named) {
        return named.error();
    }
    return rewrite(text, [&](Source schema) {
        schema.emplace("title", titleOf({}, type));
        schema.emplace("x-singular", guessSingular(type));
        schema.emplace("x-icon", "table");
        schema.emplace("type", "object");
        Source& fields = schema["properties"];
        fields.emplace(
            "extends",
            Source{{"title", "Extends"},
                   {"description", "Another " + schema["x-singular"].get<std::string>() +
                                       " that supplies the fields which this one leaves out."},
                   {"type", "string"},
                   {"x-ref", type},
                   {"x-editor-only", true}});
        fields.emplace("multiply", Source{{"$ref", "parts.json#/definitions/multiply"}});
        fields.emplace("silence", Source{{"$ref", "parts.json#/definitions/silence"}});
        fields.emplace("notes", Source{{"$ref", "parts.json#/definitions/notes"}});
        admitCommonFields(schema);
        return schema;
    });
}

Result<std::string> addTeamFields(const std::string& builtIn, const std::string& text) {
    return rewrite(text, [&](const Source& team) {
        Source schema = Source::parse(builtIn);
        extendBuiltIn(schema, team);
        return schema;
    });
}

Status checkUsable(const Node& root) {
    if (root.types != types::object) {
        return Error{"A record is an object, so the schema's 'type' must be \"object\"."};
    }
    const Node* rows = findProperty(root.properties, root.rows);
    if (!root.rows.empty() && (rows == nullptr || shapeOf(*rows) != Shape::List ||
                               shapeOf(*rows->items) != Shape::Object)) {
        return Error{"'x-rows' must name a field that is a list of objects."};
    }
    try {
        EndlessSearch().visitAll(root);
    } catch (const InvalidSchema& failure) {
        return Error{failure.what()};
    }
    return Done{};
}

std::string addTeamRoles(const std::string& parts, const std::vector<std::string>& types) {
    Source schema = Source::parse(parts);
    Source& roles = schema["definitions"]["entity"]["properties"]["role"]["oneOf"];
    for (const std::string& type : types) {
        const auto isNamesake = [&](const Source& role) {
            return role["properties"]["kind"]["const"] == type;
        };
        if (std::ranges::none_of(roles, isNamesake)) {
            const std::string title = titleOf({}, guessSingular(type));
            roles.push_back(
                {{"title", title},
                 {"description", "One of your own " + type + "."},
                 {"x-icon", "puzzle-fill"},
                 {"type", "object"},
                 {"additionalProperties", false},
                 {"required", {"record"}},
                 {"properties",
                  {{"kind", {{"const", type}}},
                   {"record", {{"title", title}, {"type", "string"}, {"x-ref", type}}}}}});
        }
    }
    return schema.dump(2) + "\n";
}

} // namespace playbench::schema

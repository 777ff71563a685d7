#include "editor/schema/keywords.h"

#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace playbench::schema {
namespace {

/// A Source finds a key by going through all of them.
constexpr std::size_t mostKeys = 4096;

const Source* find(const Source& source, const char* keyword) {
    const auto found = source.find(keyword);
    return found == source.end() ? nullptr : &*found;
}

template <class Value>
void read(const Source& source, const char* keyword, Value& out) {
    if (const Source* value = find(source, keyword)) {
        value->get_to(out);
    }
}

template <class Value>
void read(const Source& source, const char* keyword, std::optional<Value>& out) {
    if (const Source* value = find(source, keyword)) {
        out = value->get<Value>();
    }
}

void read(const Source& source, const char* keyword, JsonPtr& out) {
    if (const Source* value = find(source, keyword)) {
        out = parseJson(value->dump()).value;
    }
}

void read(const Source& source, const char* keyword, std::size_t& out) {
    if (const Source* value = find(source, keyword)) {
        const auto count = value->get<double>();
        if (count < 0 || count != std::floor(count)) {
            throw InvalidSchema(inQuotes(keyword) + " must be a whole number, 0 or more.");
        }
        out = static_cast<std::size_t>(std::min(count, 1e18));
    }
}

unsigned typeBits(const Source& name) {
    static const std::map<std::string, unsigned> bits = {
        {"null", types::null},       {"boolean", types::boolean},
        {"integer", types::integer}, {"number", types::integer | types::fraction},
        {"string", types::string},   {"array", types::array},
        {"object", types::object}};
    const auto found = bits.find(name.get<std::string>());
    if (found == bits.end()) {
        throw InvalidSchema("There is no type " + name.dump() + ".");
    }
    return found->second;
}

Pattern compilePattern(const std::string& text, const Node* node = nullptr) {
    // JSON Schema's dialect spells code points differently, and its $ matches only at the very end.
    static const QRegularExpression token(R"(\\u([0-9A-Fa-f]{4})|\\.|\[|\]|\$)");
    const QString written = QString::fromStdString(text);
    QString translated;
    qsizetype copied = 0;
    bool inClass = false;
    for (const QRegularExpressionMatch& match : token.globalMatch(written)) {
        QString piece = match.captured();
        inClass = piece == "[" || (inClass && piece != "]");
        if (match.hasCaptured(1)) {
            piece = "\\x{" + match.captured(1) + "}";
        } else if (piece == "$" && !inClass) {
            piece = "\\z";
        }
        translated += written.mid(copied, match.capturedStart() - copied) + piece;
        copied = match.capturedEnd();
    }
    const QRegularExpression expression("(*LIMIT_MATCH=1000000)" + translated +
                                        written.mid(copied));
    if (!expression.isValid()) {
        throw InvalidSchema("The pattern " + inQuotes(text) +
                            " is invalid: " + expression.errorString().toStdString() + ".");
    }
    return {text, expression, node};
}

void readValueConstraints(const Source& source, Node& out) {
    if (const Source* type = find(source, "type")) {
        out.types = 0;
        // nlohmann iterates over a single value as over a list of one.
        for (const Source& name : *type) {
            out.types |= typeBits(name);
        }
    }
    read(source, "const", out.constant);
    read(source, "enum", out.choices);
    if (out.choices && !out.choices->is_array()) {
        throw InvalidSchema("'enum' must be a list.");
    }
    if (out.choices) {
        auto sorted = out.choices->get<Json::array_t>();
        std::ranges::sort(sorted, std::less());
        out.sortedChoices = std::make_shared<const Json>(std::move(sorted));
    }
    read(source, "minimum", out.minimum);
    read(source, "exclusiveMinimum", out.exclusiveMinimum);
    read(source, "maximum", out.maximum);
    read(source, "exclusiveMaximum", out.exclusiveMaximum);
    read(source, "multipleOf", out.multipleOf);
    read(source, "minLength", out.length.fewest);
    read(source, "maxLength", out.length.most);
    read(source, "minItems", out.entryCount.fewest);
    read(source, "maxItems", out.entryCount.most);
    read(source, "uniqueItems", out.uniqueItems);
    read(source, "minProperties", out.fieldCount.fewest);
    read(source, "maxProperties", out.fieldCount.most);
    read(source, "required", out.required);
    if (const Source* pattern = find(source, "pattern")) {
        out.pattern = compilePattern(pattern->get<std::string>());
    }
}

template <class Visit>
void forEachMember(const Source& source, const char* keyword, Visit visit) {
    if (const Source* members = find(source, keyword)) {
        for (const auto& [key, value] : members->get_ref<const Source::object_t&>()) {
            visit(key, value);
        }
    }
}

void readMemberSchemas(const Source& source, Node& out, const Subschema& subschema) {
    forEachMember(source, "properties", [&](const std::string& key, const Source& value) {
        out.properties.push_back({key, subschema(value)});
    });
    forEachMember(source, "patternProperties", [&](const std::string& key, const Source& value) {
        out.patternProperties.push_back(compilePattern(key, subschema(value)));
    });
    forEachMember(source, "dependencies", [&](const std::string& key, const Source& value) {
        out.dependencies.push_back(value.is_array()
                                       ? Dependency{key, value.get<std::vector<std::string>>()}
                                       : Dependency{key, {}, subschema(value)});
    });
    // Nothing applies these directly, but the `$id`s inside them must be seen.
    forEachMember(source, "definitions",
                  [&](const std::string& /*key*/, const Source& value) { subschema(value); });
}

void refuseWideObjects(const Json& value) {
    if (value.is_object() && value.size() > mostKeys) {
        throw InvalidSchema("An object in it has more keys than the limit of 4,096.");
    }
    if (value.is_structured()) {
        for (const Json& inner : value) {
            refuseWideObjects(inner);
        }
    }
}

} // namespace

Source parseSource(const std::string& text) {
    const ParsedJson parsed = parseJson(text);
    if (!parsed.value) {
        throw InvalidSchema("It is not valid JSON, or it nests too deeply.");
    }
    refuseWideObjects(*parsed.value);
    return Source::parse(text);
}

void readAnnotations(const Source& source, Annotations& out) {
    read(source, "title", out.title);
    read(source, "description", out.description);
    read(source, "default", out.fallback);
    read(source, "readOnly", out.readOnly);
    read(source, "x-unit", out.unit);
    read(source, "x-ref", out.ref);
    read(source, "x-expected", out.expected);
    read(source, "x-at-most", out.atMost);
    read(source, "x-singular", out.singular);
    read(source, "x-icon", out.icon);
    read(source, "x-rows", out.rows);
    read(source, "x-formula", out.formula);
    read(source, "x-localized", out.localized);
    read(source, "x-editor-only", out.editorOnly);
    read(source, "x-multiline", out.multiline);
    read(source, "x-color", out.color);
    read(source, "x-drawn", out.drawn);
    read(source, "x-inspected", out.inspected);
    read(source, "x-asset", out.asset);
    if (const Source* examples = find(source, "examples");
        examples != nullptr && !examples->empty()) {
        out.example = parseJson(examples->front().dump()).value;
    }
    if (const Source* script = find(source, "x-script")) {
        out.script = *script == "condition" ? ScriptKind::Condition
                     : *script == "action"  ? ScriptKind::Action
                     : *script == "event"
                         ? ScriptKind::Event
                         : throw InvalidSchema("Unknown x-script " + script->dump());
    }
}

void readConstraints(const Source& source, Node& out, const Subschema& subschema) {
    const auto one = [&](const char* keyword) {
        const Source* value = find(source, keyword);
        return value != nullptr ? subschema(*value) : nullptr;
    };
    const auto several = [&](const char* keyword) {
        std::vector<const Node*> nodes;
        if (const Source* list = find(source, keyword)) {
            for (const Source& entry : list->get_ref<const Source::array_t&>()) {
                nodes.push_back(subschema(entry));
            }
        }
        return nodes;
    };
    readValueConstraints(source, out);
    readMemberSchemas(source, out, subschema);
    if (const Source* items = find(source, "items"); items != nullptr && items->is_array()) {
        out.leadingItems = several("items");
        out.items = one("additionalItems");
    } else {
        out.items = one("items");
    }
    out.contains = one("contains");
    out.additionalProperties = one("additionalProperties");
    out.propertyNames = one("propertyNames");
    out.allOf = several("allOf");
    out.anyOf = several("anyOf");
    out.oneOf = several("oneOf");
    out.negated = one("not");
    out.condition = one("if");
    out.whenTrue = one("then");
    out.whenFalse = one("else");
}

} // namespace playbench::schema

#include "editor/schema/compiling/keywords.h"

#include "editor/schema/patterns/patterns.h"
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

InvalidSchema wrongKind(const char* keyword, const Source& value) {
    return InvalidSchema{inQuotes(keyword) +
                         " has the wrong kind of value: " + inQuotes(value.dump()) + "."};
}

template <class Value>
Value valueAs(const char* keyword, const Source& value) {
    try {
        return value.get<Value>();
    } catch (const Source::type_error&) {
        throw wrongKind(keyword, value);
    }
}

template <class Value>
void read(const Source& source, const char* keyword, Value& out) {
    if (const Source* value = find(source, keyword)) {
        out = valueAs<Value>(keyword, *value);
    }
}

template <class Value>
void read(const Source& source, const char* keyword, std::optional<Value>& out) {
    if (const Source* value = find(source, keyword)) {
        out = valueAs<Value>(keyword, *value);
    }
}

void read(const Source& source, const char* keyword, JsonPtr& out) {
    if (const Source* value = find(source, keyword)) {
        out = parseJson(value->dump()).value;
    }
}

void read(const Source& source, const char* keyword, std::size_t& out) {
    if (const Source* value = find(source, keyword)) {
        const auto count = valueAs<double>(keyword, *value);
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
    const auto found = bits.find(valueAs<std::string>("type", name));
    if (found == bits.end()) {
        throw InvalidSchema("There is no type " + name.dump() + ".");
    }
    return found->second;
}

Pattern patternOf(const std::string& text) {
    const Result<Pattern> pattern = compilePattern(text);
    if (!pattern) {
        throw InvalidSchema(pattern.error().message);
    }
    return *pattern;
}

/// In draft-04 the exclusive keyword is true or false, and says how the other one is meant.
void readBound(const Source& source, const char* keyword, const char* exclusiveKeyword,
               std::optional<double>& bound, std::optional<double>& exclusiveBound) {
    read(source, keyword, bound);
    const Source* exclusive = find(source, exclusiveKeyword);
    if (exclusive == nullptr || !exclusive->is_boolean()) {
        read(source, exclusiveKeyword, exclusiveBound);
    } else if (!bound) {
        throw InvalidSchema(inQuotes(exclusiveKeyword) + " must be a number, or stand beside " +
                            inQuotes(keyword) + ".");
    } else if (exclusive->get<bool>()) {
        exclusiveBound = std::exchange(bound, std::nullopt);
    }
}

void refuseDraftThree(const Source& source) {
    for (const char* keyword : {"extends", "disallow", "divisibleBy"}) {
        if (source.contains(keyword)) {
            throw InvalidSchema(inQuotes(keyword) + " is a keyword of draft-03, which Playbench "
                                                    "does not apply. Use a newer draft.");
        }
    }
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
    readBound(source, "minimum", "exclusiveMinimum", out.minimum, out.exclusiveMinimum);
    readBound(source, "maximum", "exclusiveMaximum", out.maximum, out.exclusiveMaximum);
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
        out.pattern = patternOf(valueAs<std::string>("pattern", *pattern));
    }
}

/// Reads the keywords that hold other schemas.
class SubschemaReader {
public:
    SubschemaReader(const Source& source, Draft draft, const Subschema& subschema)
        : source_(source), draft_(draft), subschema_(subschema) {}

    void readForObjects(Node& out) const {
        forEachMember("properties", [&](const std::string& key, const Source& value) {
            out.properties.push_back({key, subschema_(value)});
        });
        forEachMember("patternProperties", [&](const std::string& key, const Source& value) {
            out.patternProperties.push_back({patternOf(key), subschema_(value)});
        });
        for (const char* keyword : {"dependencies", "dependentRequired", "dependentSchemas"}) {
            forEachMember(keyword, [&](const std::string& key, const Source& value) {
                out.dependencies.push_back(
                    value.is_array() || keyword == std::string_view("dependentRequired")
                        ? Dependency{key, valueAs<std::vector<std::string>>(keyword, value)}
                        : Dependency{key, {}, subschema_(value)});
            });
        }
        // Nothing applies these directly, but a mistake in them is worth telling.
        forEachMember("definitions",
                      [&](const std::string& /*key*/, const Source& value) { subschema_(value); });
        out.additionalProperties = one("additionalProperties");
        out.unevaluatedProperties = one("unevaluatedProperties");
        out.propertyNames = one("propertyNames");
    }

    void readForLists(Node& out) const {
        const Source* items = find(source_, "items");
        const bool hasPrefix = findKeyword(source_, "prefixItems", draft_) != nullptr;
        if (items != nullptr && items->is_array() && !hasPrefix) {
            out.leadingItems = several("items");
            out.items = one("additionalItems");
        } else {
            out.leadingItems = several("prefixItems");
            out.items = one("items");
        }
        out.unevaluatedItems = one("unevaluatedItems");
        out.contains = one("contains");
        out.containsEvaluates = isAtLeast(draft_, Draft::Of2020);
        if (isAtLeast(draft_, Draft::Of2019)) {
            read(source_, "minContains", out.containedCount.fewest);
            read(source_, "maxContains", out.containedCount.most);
        }
    }

    void readCombinations(Node& out) const {
        out.allOf = several("allOf");
        out.anyOf = several("anyOf");
        out.oneOf = several("oneOf");
        out.negated = one("not");
        out.condition = one("if");
        out.whenTrue = one("then");
        out.whenFalse = one("else");
    }

private:
    const Node* one(const char* keyword) const {
        const Source* value = findKeyword(source_, keyword, draft_);
        if (value != nullptr && !value->is_object() && !value->is_boolean()) {
            throw wrongKind(keyword, *value);
        }
        return value != nullptr ? subschema_(*value) : nullptr;
    }

    std::vector<const Node*> several(const char* keyword) const {
        std::vector<const Node*> nodes;
        if (const Source* list = findKeyword(source_, keyword, draft_)) {
            if (!list->is_array()) {
                throw wrongKind(keyword, *list);
            }
            std::ranges::transform(list->get_ref<const Source::array_t&>(),
                                   std::back_inserter(nodes), subschema_);
        }
        return nodes;
    }

    void forEachMember(const char* keyword,
                       const std::function<void(const std::string&, const Source&)>& visit) const {
        if (const Source* members = findKeyword(source_, keyword, draft_)) {
            if (!members->is_object()) {
                throw wrongKind(keyword, *members);
            }
            for (const auto& [key, value] : members->get_ref<const Source::object_t&>()) {
                visit(key, value);
            }
        }
    }

    const Source& source_;
    Draft draft_;
    const Subschema& subschema_;
};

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
    read(source, "x-icon-color", out.iconColor);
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

void readConstraints(const Source& source, Draft draft, Node& out, const Subschema& subschema) {
    if (draft == Draft::Three) {
        refuseDraftThree(source);
    }
    readValueConstraints(source, out);
    const SubschemaReader reader(source, draft, subschema);
    reader.readForObjects(out);
    reader.readForLists(out);
    reader.readCombinations(out);
}

} // namespace playbench::schema

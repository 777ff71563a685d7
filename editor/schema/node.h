#pragma once

#include "editor/schema/patterns/patterns.h"
#include "runtime/content/json.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace playbench::schema {

struct Node;

/// The JSON Schema types, as bits.
namespace types {
constexpr unsigned null = 1U;
constexpr unsigned boolean = 2U;
constexpr unsigned integer = 4U;
/// A number that is not whole. The schema type "number" is this and `integer`.
constexpr unsigned fraction = 8U;
constexpr unsigned string = 16U;
constexpr unsigned array = 32U;
constexpr unsigned object = 64U;
constexpr unsigned any = 127U;
} // namespace types

enum class ScriptKind : std::uint8_t { None, Condition, Action, Event };

/// What a schema says about a field for forms, tables, checks and docs. docs/formats.md lists the
/// keywords.
struct Annotations {
    std::string title;
    std::string description;
    std::string unit;
    /// The content type whose ids it holds.
    std::string ref;
    /// "image", "sound" or "font", if it holds the path of one.
    std::string asset;
    /// What a pattern asks for, in words.
    std::string expected;
    /// The neighbouring field that it should not exceed.
    std::string atMost;
    /// Of a content type: its name for one record, its icon, and the list that its table shows.
    std::string singular;
    std::string icon;
    std::string rows;
    /// Of an entity's role: the colour that marks it in a level, as "#rrggbb".
    std::string iconColor;
    /// The variables of a formula field.
    std::optional<std::vector<std::string>> formula;
    ScriptKind script = ScriptKind::None;
    JsonPtr fallback;
    /// What a new record or list entry starts as.
    JsonPtr example;
    bool localized = false;
    bool editorOnly = false;
    bool multiline = false;
    bool color = false;
    bool readOnly = false;
    /// Whether a visual editor shows it, so that forms and tables do not.
    bool drawn = false;
    /// Of a list's entry: whether the inspector shows it by itself.
    bool inspected = false;
};

struct Property {
    std::string key;
    const Node* node = nullptr;
};

/// One of `patternProperties`.
struct PatternProperty {
    Pattern pattern;
    const Node* node = nullptr;
};

struct Dependency {
    std::string key;
    std::vector<std::string> required;
    const Node* node = nullptr;
};

/// Bounds on a count of characters, entries or fields.
struct CountRange {
    std::size_t fewest = 0;
    std::size_t most = SIZE_MAX;
};

/// One compiled schema, of any draft. A `$ref` has been replaced by what it refers to.
struct Node : Annotations {
    /// 0 for the schema `false`.
    unsigned types = types::any;
    JsonPtr constant;
    /// The list under `enum`.
    JsonPtr choices;
    /// The same, sorted for searching.
    JsonPtr sortedChoices;

    std::optional<double> minimum;
    std::optional<double> exclusiveMinimum;
    std::optional<double> maximum;
    std::optional<double> exclusiveMaximum;
    std::optional<double> multipleOf;

    CountRange length;
    std::optional<Pattern> pattern;

    CountRange entryCount;
    std::vector<const Node*> leadingItems;
    /// For the entries after the leading ones.
    const Node* items = nullptr;
    const Node* contains = nullptr;
    CountRange containedCount = {.fewest = 1};
    /// Whether the entries that fit `contains` count as evaluated, as they do since draft 2020-12.
    bool containsEvaluates = false;
    const Node* unevaluatedItems = nullptr;
    bool uniqueItems = false;

    CountRange fieldCount;
    /// In the schema's order.
    std::vector<Property> properties;
    std::vector<PatternProperty> patternProperties;
    const Node* additionalProperties = nullptr;
    const Node* unevaluatedProperties = nullptr;
    const Node* propertyNames = nullptr;
    std::vector<std::string> required;
    std::vector<Dependency> dependencies;

    /// What a `$ref` names, where the keywords beside it count too.
    const Node* base = nullptr;
    std::vector<const Node*> allOf;
    std::vector<const Node*> anyOf;
    std::vector<const Node*> oneOf;
    /// Set when this is an object that requires `kind`, and each `oneOf` branch fixes its own.
    std::vector<Property> variants;
    const Node* negated = nullptr;
    const Node* condition = nullptr;
    const Node* whenTrue = nullptr;
    const Node* whenFalse = nullptr;

    /// Set if this node has taken in the fields and limits of its `base` and `allOf`, so that forms
    /// and tables see one schema. It is the node as it was written, which is what values must fit.
    const Node* written = nullptr;
};

/// Null if there is none.
inline const Node* findProperty(const std::vector<Property>& properties, std::string_view key) {
    for (const Property& property : properties) {
        if (property.key == key) {
            return property.node;
        }
    }
    return nullptr;
}

inline std::vector<std::string> keysOf(const std::vector<Property>& properties) {
    std::vector<std::string> keys;
    keys.reserve(properties.size());
    for (const Property& property : properties) {
        keys.push_back(property.key);
    }
    return keys;
}

} // namespace playbench::schema

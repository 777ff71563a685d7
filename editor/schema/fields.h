#pragma once

#include "editor/schema/node.h"

#include <functional>

/// A value together with its schema, as forms, tables, checks and the file writer see it.
namespace playbench::schema {

/// Which editor a field needs.
enum class Shape : std::uint8_t {
    Boolean,
    Number,
    Formula,
    Text,
    Script,
    Color,
    Choice,
    Reference,
    Object,
    Variant,
    List,
    Map,
    /// Anything else, which is edited as JSON.
    Other,
};

Shape shapeOf(const Node& node);

constexpr bool isCompound(Shape shape) {
    return shape == Shape::Object || shape == Shape::Variant || shape == Shape::List ||
           shape == Shape::Map;
}

/// Whether the value is the kind of container that the shape calls for.
bool fitsShape(const Node& node, const Json& value);

/// For a variant, the branch that the value's `kind` picks; otherwise the node itself.
const Node& branchOf(const Node& node, const Json& value);

/// The schema of a member or entry of `value`; null if the schema has none for it.
const Node* childOf(const Node& node, const Json& value, std::string_view step);

/// The schema at a pointer, whether or not a value is there; null if the schema has none.
const Node* nodeAt(const Node& root, const Json& value, std::string_view pointer);

struct Field {
    const Node& node;
    const Json& value;
    const std::string& pointer;
};

/// Visits the value and everything in it that the schema describes, parents first.
void forEachField(const Node& root, const Json& value,
                  const std::function<void(const Field&)>& visit);

/// A required field stays missing, as other validators would find it.
void fillDefaults(const Node& node, Json& value);

void removeEditorOnly(const Node& node, Json& value);

/// The title, or the key made readable.
std::string titleOf(const Node& node, std::string_view key);

} // namespace playbench::schema

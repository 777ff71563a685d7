#include "editor/schema/fields.h"

#include "editor/schema/patterns/patterns.h"
#include "editor/schema/validator.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::schema {
namespace {

Shape textShape(const Node& node) {
    if (!node.ref.empty()) {
        return Shape::Reference;
    }
    if (node.script != ScriptKind::None) {
        return Shape::Script;
    }
    return node.color ? Shape::Color : Shape::Text;
}

const Node* memberOf(const Node& branch, std::string_view key) {
    if (const Node* declared = findProperty(branch.properties, key)) {
        return declared;
    }
    for (const PatternProperty& property : branch.patternProperties) {
        if (matchPattern(property.pattern, key) == Match::Yes) {
            return property.node;
        }
    }
    const Node* other = branch.additionalProperties;
    return other != nullptr && other->types != 0 ? other : nullptr;
}

const Node* entryOf(const Node& list, std::size_t index) {
    return index < list.leadingItems.size() ? list.leadingItems[index] : list.items;
}

/// Calls `visit` with the schema, the value and the key or position of each described child.
template <class SomeJson, class Visit>
void forEachChild(const Node& node, SomeJson& value, Visit visit) {
    if (value.is_object()) {
        const Node& branch = branchOf(node, value);
        for (auto member = value.begin(); member != value.end(); ++member) {
            if (const Node* child = memberOf(branch, member.key())) {
                visit(*child, *member, std::string_view(member.key()));
            }
        }
    } else if (value.is_array()) {
        for (std::size_t index = 0; index < value.size(); ++index) {
            if (const Node* child = entryOf(node, index)) {
                visit(*child, value[index], index);
            }
        }
    }
}

using Nodes = std::vector<const Node*>;

/// Whether it says what a value means, so that checks, renames and bundles have to see it.
bool hasMeaning(const Node& node) {
    return !node.ref.empty() || !node.asset.empty() || node.formula ||
           node.script != ScriptKind::None || node.localized ||
           (node.propertyNames != nullptr && !node.propertyNames->ref.empty());
}

/// Whether more schemas than this one can describe a value. An `else` that only requires fields, as
/// every type has, describes none.
bool isComposed(const Node& node) {
    const auto describes = [](const Node* branch) {
        return branch != nullptr &&
               (hasMeaning(*branch) || !branch->properties.empty() || branch->items != nullptr ||
                branch->additionalProperties != nullptr || !branch->allOf.empty() ||
                branch->written != nullptr || branch->condition != nullptr ||
                branch->contains != nullptr || !branch->leadingItems.empty() ||
                !branch->patternProperties.empty() || !branch->anyOf.empty() ||
                !branch->oneOf.empty() || !branch->dependencies.empty());
    };
    return node.written != nullptr || !node.allOf.empty() || !node.anyOf.empty() ||
           describes(node.contains) ||
           std::ranges::any_of(node.dependencies, describes, &Dependency::node) ||
           (!node.oneOf.empty() && node.variants.empty()) ||
           (node.condition != nullptr && (describes(node.whenTrue) || describes(node.whenFalse)));
}

/// Adds the schemas under their `$ref`, `allOf`, `anyOf`, `oneOf`, `then`, `else` and
/// `dependentSchemas` that apply to the value.
Nodes withParts(Nodes nodes, const Json& value) {
    const auto add = [&](const Node* part) {
        if (part != nullptr && std::ranges::count(nodes, part) == 0) {
            nodes.push_back(part);
        }
    };
    // The list grows on the way.
    for (std::size_t next = 0; next < nodes.size();) {
        const Node& node = *nodes[next++];
        if (!isComposed(node)) {
            continue;
        }
        add(node.base);
        std::ranges::for_each(node.allOf, add);
        for (const Dependency& dependency : node.dependencies) {
            add(value.contains(dependency.key) ? dependency.node : nullptr);
        }
        for (const Nodes* choices : {&node.anyOf, &node.oneOf}) {
            const auto fitting = std::ranges::find_if(
                *choices, [&](const Node* choice) { return accepts(*choice, value); });
            add(fitting != choices->end() ? *fitting : nullptr);
        }
        if (node.condition != nullptr) {
            add(accepts(*node.condition, value) ? node.whenTrue : node.whenFalse);
        }
    }
    return nodes;
}

/// The one that gives the value its meaning, or else the first.
const Node& mainOf(const Nodes& nodes) {
    const auto found =
        std::ranges::find_if(nodes, [](const Node* one) { return hasMeaning(*one); });
    return found != nodes.end() ? **found : *nodes.front();
}

Nodes childrenOf(const Nodes& nodes, const Json& value, std::string_view step, const Json& inner) {
    Nodes children;
    for (const Node* node : nodes) {
        if (const Node* child = childOf(*node, value, step);
            child != nullptr && std::ranges::count(children, child) == 0) {
            children.push_back(child);
        }
        if (value.is_array() && node->contains != nullptr && accepts(*node->contains, inner)) {
            children.push_back(node->contains);
        }
    }
    for (const Node* node : nodes) {
        const Node* rest = value.is_array() ? node->unevaluatedItems : node->unevaluatedProperties;
        if (children.empty() && rest != nullptr && rest->types != 0) {
            children.push_back(rest);
        }
    }
    return withParts(std::move(children), inner);
}

/// The walk for a value that several schemas describe.
void walkAll(const Nodes& nodes, const Json& value, const std::string& pointer,
             const std::function<void(const Field&)>& visit) {
    visit({mainOf(nodes), value, pointer});
    if (!value.is_structured()) {
        return;
    }
    for (const auto& child : value.items()) {
        if (const Nodes inner = childrenOf(nodes, value, child.key(), child.value());
            !inner.empty()) {
            walkAll(inner, child.value(), childPointer(pointer, child.key()), visit);
        }
    }
}

/// `pointer` grows and shrinks in place, because this runs for every field of every record.
void walk(const Node& node, const Json& value, std::string& pointer,
          const std::function<void(const Field&)>& visit) {
    if (isComposed(node)) {
        return walkAll(withParts({&node}, value), value, pointer, visit);
    }
    visit({node, value, pointer});
    const std::size_t length = pointer.size();
    forEachChild(node, value, [&](const Node& child, const Json& inner, auto step) {
        pointer += childPointer({}, step);
        walk(child, inner, pointer, visit);
        pointer.resize(length);
    });
}

} // namespace

Shape shapeOf(const Node& node) {
    if (node.formula) {
        return Shape::Formula;
    }
    if (node.choices) {
        return Shape::Choice;
    }
    switch (node.types) {
    case types::boolean:
        return Shape::Boolean;
    case types::integer:
    case types::integer | types::fraction:
        return Shape::Number;
    case types::string:
        return textShape(node);
    case types::array:
        return node.items != nullptr && node.leadingItems.empty() ? Shape::List : Shape::Other;
    case types::object:
        if (!node.variants.empty()) {
            return Shape::Variant;
        }
        if (!node.properties.empty()) {
            return Shape::Object;
        }
        return node.additionalProperties != nullptr && node.additionalProperties->types != 0
                   ? Shape::Map
                   : Shape::Other;
    default:
        return Shape::Other;
    }
}

bool fitsShape(const Node& node, const Json& value) {
    const Shape shape = shapeOf(node);
    if (!isCompound(shape)) {
        return !value.is_structured();
    }
    return shape == Shape::List ? value.is_array() : value.is_object();
}

const Node& branchOf(const Node& node, const Json& value) {
    const Node* branch =
        node.variants.empty() ? nullptr : findProperty(node.variants, textOf(value, "kind"));
    return branch != nullptr ? *branch : node;
}

const Node* childOf(const Node& node, const Json& value, std::string_view step) {
    if (node.types == types::array || value.is_array()) {
        const auto index = stepIndex(step);
        return index ? entryOf(node, *index) : nullptr;
    }
    return memberOf(branchOf(node, value), step);
}

const Node* nodeAt(const Node& root, const Json& value, std::string_view pointer) {
    static const Json absent;
    Nodes nodes = withParts({&root}, value);
    const Json* inner = &value;
    for (const std::string& step : pointerSteps(pointer)) {
        const Json* child = findChild(*inner, step);
        nodes = childrenOf(nodes, *inner, step, child != nullptr ? *child : absent);
        inner = child != nullptr ? child : &absent;
    }
    return nodes.empty() ? nullptr : &mainOf(nodes);
}

void forEachField(const Node& root, const Json& value,
                  const std::function<void(const Field&)>& visit) {
    std::string pointer;
    walk(root, value, pointer, visit);
}

void fillDefaults(const Node& node, Json& value) {
    if (value.is_object()) {
        const Node& branch = branchOf(node, value);
        for (const auto& [key, field] : branch.properties) {
            if (field->fallback && !value.contains(key) &&
                std::ranges::count(branch.required, key) == 0) {
                value.emplace(key, *field->fallback);
            }
        }
    }
    forEachChild(node, value,
                 [](const Node& child, Json& inner, auto /*step*/) { fillDefaults(child, inner); });
}

void removeEditorOnly(const Node& node, Json& value) {
    if (value.is_object()) {
        for (const auto& [key, field] : branchOf(node, value).properties) {
            if (field->editorOnly) {
                value.erase(key);
            }
        }
    }
    forEachChild(node, value, [](const Node& child, Json& inner, auto /*step*/) {
        removeEditorOnly(child, inner);
    });
}

std::string titleOf(const Node& node, std::string_view key) {
    if (!node.title.empty()) {
        return node.title;
    }
    std::string title(key);
    std::ranges::replace(title, '_', ' ');
    if (!title.empty() && title[0] >= 'a' && title[0] <= 'z') {
        title[0] = static_cast<char>(title[0] - 'a' + 'A');
    }
    return title;
}

} // namespace playbench::schema

#include "editor/schema/branches.h"

#include "editor/schema/patterns/patterns.h"
#include "editor/schema/validator.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace playbench::schema {
namespace {

/// Whether a field of `value` other than `key` does not fit what the branch declares.
bool isRuledOut(const Node& branch, const Json& value, const std::string& key) {
    return std::ranges::any_of(branch.properties, [&](const Property& field) {
        return field.key != key && value.contains(field.key) &&
               !accepts(*field.node, value[field.key]);
    });
}

/// Gathers the fields of a group's parts and branches, at any depth.
class BranchFields {
public:
    /// With a `value`, only of the branches that its fields other than `key` leave open.
    explicit BranchFields(const Node& group, const Json* value = nullptr, std::string key = {})
        : value_(value), key_(std::move(key)) {
        addParts(group, false);
    }

    const std::vector<Property>& fields() const { return fields_; }

private:
    /// `isComposed` if a schema around it has taken in the fields of its `base` and `allOf`.
    void addParts(const Node& node, bool isComposed) {
        isComposed = isComposed || node.written != nullptr;
        add(node.base, isComposed);
        for (const Node* part : node.allOf) {
            add(part, isComposed);
        }
        for (const auto* choices : {&node.anyOf, &node.oneOf}) {
            for (const Node* choice : *choices) {
                if (value_ == nullptr || !isRuledOut(*choice, *value_, key_)) {
                    add(choice, false);
                }
            }
        }
        if (node.condition != nullptr) {
            const bool holds = value_ != nullptr && accepts(*node.condition, *value_);
            add(value_ == nullptr || holds ? node.whenTrue : nullptr, false);
            add(holds ? nullptr : node.whenFalse, false);
        }
        for (const Dependency& dependency : node.dependencies) {
            add(dependency.node, false);
        }
    }

    void add(const Node* part, bool isComposed) {
        if (part == nullptr || !seen_.insert(part).second) {
            return;
        }
        if (!isComposed) {
            std::ranges::copy_if(part->properties, std::back_inserter(fields_),
                                 [](const Property& field) { return field.node->types != 0; });
        }
        addParts(*part, isComposed);
    }

    const Json* value_;
    std::string key_;
    std::set<const Node*> seen_;
    std::vector<Property> fields_;
};

/// `known` keeps schemas that share their parts from taking exponential time.
unsigned typesWithin(const Node& node, std::map<const Node*, unsigned>& known) {
    if (const auto found = known.find(&node); found != known.end()) {
        return found->second;
    }
    unsigned left = node.types;
    if (node.constant && node.constant->is_string()) {
        left &= types::string;
    }
    for (const Node* part : node.allOf) {
        left &= typesWithin(*part, known);
    }
    for (const auto* choices : {&node.anyOf, &node.oneOf}) {
        unsigned some = choices->empty() ? types::any : 0;
        for (const Node* choice : *choices) {
            some |= typesWithin(*choice, known);
        }
        left &= some;
    }
    return known[&node] = node.base != nullptr ? left & typesWithin(*node.base, known) : left;
}

} // namespace

std::vector<Property> declaredFields(const Node& group) {
    std::vector<Property> fields = group.properties;
    for (const Property& variant : group.variants) {
        std::ranges::copy(variant.node->properties, std::back_inserter(fields));
    }
    return fields;
}

std::vector<Property> possibleFields(const Node& group) {
    std::vector<Property> fields = declaredFields(group);
    const BranchFields branches(group);
    for (const Property& field : branches.fields()) {
        if (findProperty(fields, field.key) == nullptr) {
            fields.push_back(field);
        }
    }
    return fields;
}

std::vector<const Node*> schemasInBranches(const Node& group, const Json& value,
                                           const std::string& key) {
    std::vector<const Node*> schemas;
    if (findProperty(group.properties, key) != nullptr ||
        findProperty(declaredFields(group), key) != nullptr) {
        return schemas;
    }
    for (const Json* picking : {&value, static_cast<const Json*>(nullptr)}) {
        const BranchFields branches(group, picking, key);
        for (const Property& field : branches.fields()) {
            if (field.key == key) {
                schemas.push_back(field.node);
            }
        }
        if (!schemas.empty()) {
            break;
        }
    }
    return schemas;
}

const Node* otherField(const Node& group, const std::string& key) {
    const auto found =
        std::ranges::find_if(group.patternProperties, [&](const PatternProperty& property) {
            return matchPattern(property.pattern, key) == Match::Yes;
        });
    return found != group.patternProperties.end() ? found->node : group.additionalProperties;
}

unsigned possibleTypes(const Node& node) {
    std::map<const Node*, unsigned> known;
    return typesWithin(node, known);
}

const Node* soleForm(const Node& node) {
    std::vector<const Node*> forms;
    for (const auto* parts : {&node.allOf, &node.anyOf, &node.oneOf}) {
        std::ranges::copy_if(*parts, std::back_inserter(forms),
                             [](const Node* part) { return part->types != types::null; });
    }
    return node.types == types::any && forms.size() == 1 ? forms.front() : nullptr;
}

} // namespace playbench::schema

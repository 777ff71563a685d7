#include "editor/schema/compiling/composition.h"

#include "editor/schema/compiling/drafts.h"
#include "editor/schema/patterns/patterns.h"
#include "editor/schema/validator.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <ranges>
#include <set>

namespace playbench::schema {
namespace {

/// Adds what `node` builds on, each once, and then the node itself, as they were written.
void collectParts(const Node& node, std::set<const Node*>& seen, std::vector<const Node*>& parts) {
    if (!seen.insert(&node).second) {
        return;
    }
    const Node& own = node.written != nullptr ? *node.written : node;
    if (own.base != nullptr) {
        collectParts(*own.base, seen, parts);
    }
    for (const Node* part : own.allOf) {
        collectParts(*part, seen, parts);
    }
    parts.push_back(&own);
}

template <class... Members>
void fillGaps(Node& node, const Node& part, Members... members) {
    const auto fill = [](auto& own, const auto& other) {
        if (own == std::remove_cvref_t<decltype(own)>()) {
            own = other;
        }
    };
    (fill(node.*members, part.*members), ...);
}

void takeAnnotations(Node& node, const Node& part) {
    fillGaps(node, part, &Node::title, &Node::description, &Node::unit, &Node::ref, &Node::asset,
             &Node::expected, &Node::atMost, &Node::singular, &Node::icon, &Node::rows,
             &Node::formula, &Node::script, &Node::fallback, &Node::example, &Node::localized,
             &Node::editorOnly, &Node::multiline, &Node::color, &Node::readOnly, &Node::drawn,
             &Node::inspected);
}

void narrowChoices(Node& node, const Node& part) {
    if (!node.choices || !part.choices || node.choices == part.choices) {
        fillGaps(node, part, &Node::choices, &Node::sortedChoices);
        return;
    }
    const auto& allowed = part.sortedChoices->get_ref<const Json::array_t&>();
    for (JsonPtr* list : {&node.choices, &node.sortedChoices}) {
        auto kept = (*list)->get<Json::array_t>();
        std::erase_if(kept, [&](const Json& choice) {
            return !std::ranges::binary_search(allowed, choice, std::less());
        });
        *list = std::make_shared<const Json>(std::move(kept));
    }
}

void takeLimits(Node& node, const Node& part) {
    node.types &= part.types;
    for (const auto bound : {&Node::minimum, &Node::exclusiveMinimum}) {
        node.*bound = std::max(node.*bound, part.*bound);
    }
    for (const auto bound : {&Node::maximum, &Node::exclusiveMaximum}) {
        if (part.*bound && (!(node.*bound) || part.*bound < node.*bound)) {
            node.*bound = part.*bound;
        }
    }
    for (const auto range : {&Node::length, &Node::entryCount, &Node::fieldCount}) {
        node.*range = {std::max((node.*range).fewest, (part.*range).fewest),
                       std::min((node.*range).most, (part.*range).most)};
    }
    fillGaps(node, part, &Node::constant, &Node::multipleOf, &Node::uniqueItems,
             &Node::leadingItems);
    if (!node.pattern) {
        node.pattern = part.pattern;
    }
    if (node.condition == nullptr && part.condition != nullptr) {
        std::tie(node.condition, node.whenTrue, node.whenFalse) =
            std::tie(part.condition, part.whenTrue, part.whenFalse);
    }
    narrowChoices(node, part);
}

/// Leaves the keys that the part's `additionalProperties` lets in.
void keepAdmitted(std::vector<std::string>& keys, const Node& part) {
    if (part.additionalProperties == nullptr || part.additionalProperties->types != 0) {
        return;
    }
    const std::vector<std::string> list = keysOf(part.properties);
    const std::set declared(list.begin(), list.end());
    std::erase_if(keys, [&](const std::string& key) {
        return !declared.contains(key) &&
               std::ranges::none_of(part.patternProperties, [&](const PatternProperty& property) {
                   return matchPattern(property.pattern, key) == Match::Yes;
               });
    });
}

/// Whether it depends on the value which of its schemas apply.
bool hasBranches(const Node* part) {
    return !part->anyOf.empty() || !part->oneOf.empty() || part->condition != nullptr ||
           !part->dependencies.empty() || part->contains != nullptr;
}

} // namespace

void Composer::compose(Node& node) {
    std::vector<Node*> composed;
    for (waiting_ = {&node}; !waiting_.empty();) {
        Node* next = waiting_.back();
        waiting_.pop_back();
        composeOne(*next);
        composed.push_back(next);
    }
    // One part's default may be what another part rules out.
    for (Node* one : composed) {
        if (one->written != nullptr && !one->written->fallback && one->fallback &&
            !accepts(*one, *one->fallback)) {
            one->fallback = nullptr;
        }
    }
}

void Composer::composeOne(Node& node) {
    if (node.base == nullptr && node.allOf.empty() && node.unevaluatedItems == nullptr &&
        node.unevaluatedProperties == nullptr) {
        return;
    }
    node.written = &nodes_.emplace_back(node);
    std::set<const Node*> seen;
    Parts parts;
    collectParts(node, seen, parts);
    for (const Node* part : std::views::reverse(parts)) {
        spend(1 + part->properties.size() + part->patternProperties.size() + part->required.size() +
              (part->choices ? part->choices->size() : 0));
        takeAnnotations(node, *part);
        takeLimits(node, *part);
    }
    joinFields(node, parts);
    joinOthers(node, parts);
}

void Composer::joinFields(Node& node, const Parts& parts) {
    std::vector<std::string> keys;
    std::map<std::string, Parts> schemas;
    std::set<std::string> required;
    node.patternProperties.clear();
    for (const Node* part : parts) {
        for (const auto& [key, field] : part->properties) {
            if (schemas[key].empty()) {
                keys.push_back(key);
            }
            schemas[key].push_back(field);
        }
        required.insert(part->required.begin(), part->required.end());
        std::ranges::copy(part->patternProperties, std::back_inserter(node.patternProperties));
    }
    node.required.assign(required.begin(), required.end());
    for (const Node* part : parts) {
        keepAdmitted(keys, *part);
    }
    node.properties.clear();
    for (const std::string& key : keys) {
        node.properties.push_back({key, join(schemas[key])});
    }
    // A form for a variant shows only its branch, which would hide the other parts' fields.
    for (const Node* part : parts) {
        if (node.variants.empty() && part->properties.size() >= node.properties.size()) {
            node.variants = part->variants;
        }
    }
}

void Composer::joinOthers(Node& node, const Parts& parts) {
    const auto joinAll = [&](const Node* Node::* member) {
        Parts schemas(parts.size());
        std::ranges::transform(parts, schemas.begin(), member);
        return join(schemas);
    };
    node.items = joinAll(&Node::items);
    node.additionalProperties = joinAll(&Node::additionalProperties);
    node.propertyNames = joinAll(&Node::propertyNames);
    if (std::ranges::any_of(parts, hasBranches)) {
        return;
    }
    if (node.items == nullptr) {
        node.items = joinAll(&Node::unevaluatedItems);
    }
    if (node.additionalProperties == nullptr) {
        node.additionalProperties = joinAll(&Node::unevaluatedProperties);
    }
}

const Node* Composer::join(const Parts& schemas) {
    Parts parts;
    std::set<const Node*> seen = {nullptr};
    std::ranges::copy_if(schemas, std::back_inserter(parts),
                         [&](const Node* schema) { return seen.insert(schema).second; });
    if (parts.size() <= 1) {
        return parts.empty() ? nullptr : parts.front();
    }
    const auto [entry, isNew] = joined_.try_emplace(parts);
    if (isNew) {
        constexpr std::size_t fieldsForANode = 10;
        spend(fieldsForANode);
        Node& node = nodes_.emplace_back();
        node.allOf = parts;
        entry->second = waiting_.emplace_back(&node);
    }
    return entry->second;
}

void Composer::spend(std::size_t fields) {
    constexpr std::size_t mostFields = 1'000'000;
    spent_ += fields;
    if (spent_ > mostFields) {
        throw InvalidSchema(
            "Its $refs and allOfs stand for more fields than the limit of 1,000,000.");
    }
}

const Node& layoutOf(const Node& node) {
    const Node* layout = &node;
    while (layout->written != nullptr && layout->base != nullptr) {
        layout = layout->base;
    }
    return layout->written != nullptr ? *layout->written : *layout;
}

} // namespace playbench::schema

#include "editor/project/starting_value.h"

#include "editor/project/references.h"
#include "editor/schema/fields.h"

#include <QRandomGenerator>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

using schema::Node;
using schema::Shape;

Json emptyValue(const Node& node) {
    switch (schema::shapeOf(node)) {
    case Shape::Boolean:
        return false;
    case Shape::Number:
    case Shape::Formula:
        return numberJson(node.minimum.value_or(node.exclusiveMinimum.value_or(-1) + 1));
    case Shape::Choice:
        return node.choices->empty() ? Json() : node.choices->front();
    case Shape::Variant:
        return {{"kind", node.variants.front().key}};
    case Shape::List:
        return Json::array();
    default:
        return node.types == schema::types::object ? Json::object() : Json("");
    }
}

} // namespace

Json startingValue(const Project& project, const Node& node) {
    constexpr std::size_t mostEntries = 100;
    if (!node.ref.empty()) {
        const auto records = project.records(node.ref);
        const auto builtIn = builtInIds(node.ref);
        return records.empty() ? (builtIn.empty() ? "" : builtIn.front()) : records.front()->key.id;
    }
    const JsonPtr& given = node.example ? node.example : node.fallback;
    Json value = given ? *given : emptyValue(node);
    fillRequired(project, schema::branchOf(node, value), value);
    while (value.is_array() && node.items != nullptr &&
           value.size() < std::min(node.entryCount.fewest, mostEntries)) {
        value.push_back(startingValue(project, *node.items));
    }
    return value;
}

void fillRequired(const Project& project, const Node& node, Json& value) {
    // An example cannot know the project's ids, so it leaves a reference empty.
    for (const auto& [key, field] : node.properties) {
        if (const Json* given = findChild(value, key);
            given != nullptr && !field->ref.empty() && textOf(value, key).empty()) {
            value[key] = startingValue(project, *field);
        }
    }
    for (const Node* demands : {&node, node.whenFalse}) {
        for (const auto& [key, field] : node.properties) {
            if (demands != nullptr && std::ranges::count(demands->required, key) != 0 &&
                value.is_object() && !value.contains(key)) {
                value[key] = startingValue(project, *field);
                // Two fields that name the same record, as a recipe from a weapon to itself
                // would, are rarely what is meant.
                if (std::ranges::count(value, value[key]) > 1 &&
                    !project.records(field->ref).empty()) {
                    value[key] = project.records(field->ref).back()->key.id;
                }
            }
        }
    }
}

std::string newEntryId() {
    constexpr quint32 sixDigits = 36U * 36 * 36 * 36 * 36;
    return QString::number(QRandomGenerator::global()->bounded(sixDigits, 36 * sixDigits), 36)
        .toStdString();
}

} // namespace playbench::editor

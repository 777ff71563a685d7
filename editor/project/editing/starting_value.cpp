#include "editor/project/editing/starting_value.h"

#include "editor/project/references.h"
#include "editor/project/resolve.h"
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

/// The width and height of a tile in most records of a type that have the field `needed`.
std::optional<std::pair<Json, Json>> usualTileSize(const Project& project, std::string_view type,
                                                   const char* width, const char* needed) {
    std::map<std::pair<Json, Json>, int> counts;
    for (const RecordPtr& record : project.records(type)) {
        if (record->value && record->value->contains(needed) && !(*record->value)[needed].empty()) {
            const JsonPtr value = resolve(project, record).value;
            const Json across = value->value(width, Json());
            const Json down = value->value("tile_height", across);
            if (across.is_number_integer() && down.is_number_integer()) {
                ++counts[{across, down}];
            }
        }
    }
    const auto most = std::ranges::max_element(counts, {}, [](auto& one) { return one.second; });
    return most != counts.end() ? std::optional(most->first) : std::nullopt;
}

} // namespace

Json startingRecord(const Project& project, const std::string& type) {
    const Node& root = project.schemaOf(type);
    Json value = startingValue(project, root);
    if (type != "levels" && type != "generators") {
        return value;
    }
    auto size = usualTileSize(project, "levels", "tile_size", "tilesets");
    size = size ? size : usualTileSize(project, "tilesets", "tile_width", "image");
    size = size ? size : usualTileSize(project, "levels", "tile_size", "layers");
    if (size && size->first != *schema::findProperty(root.properties, "tile_size")->fallback) {
        value["tile_size"] = size->first;
    }
    if (size && size->second != size->first && type == "levels") {
        value["tile_height"] = size->second;
    }
    return value;
}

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

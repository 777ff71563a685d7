#include "editor/levels/entity_edits.h"

#include "editor/project/editing/starting_value.h"
#include "runtime/base/wording.h"
#include "runtime/content/definition_traits.h"

#include <nlohmann/json.hpp>

#include <ranges>

namespace playbench::editor {

namespace {

/// Floats would be written with digits that nobody meant.
Json rounded(float value) {
    return numberJson(std::round(static_cast<double>(value) * 100) / 100);
}

Vec2 turned(Vec2 vector, Turn turn) {
    return turn == Turn::FlipX   ? Vec2{-vector.x, vector.y}
           : turn == Turn::FlipY ? Vec2{vector.x, -vector.y}
                                 : Vec2{-vector.y, vector.x};
}

std::string countOfEntities(std::size_t count) {
    return countOf(count, "entity", "entities");
}

} // namespace

Json withArea(Json entity, const sim::Area& area) {
    if (!entity.is_object()) {
        return entity;
    }
    const auto set = [&](const char* key, float value, bool isAlwaysWritten) {
        if (static_cast<float>(numberOf(entity, key)) != value ||
            (isAlwaysWritten && !entity.contains(key))) {
            entity[key] = rounded(value);
        }
        if (value == 0 && !isAlwaysWritten) {
            entity.erase(key);
        }
    };
    set("x", area.corner.x, true);
    set("y", area.corner.y, true);
    set("width", area.size.x, false);
    set("height", area.size.y, false);
    set("rotation", area.rotation, false);
    if (area.outline != content::Outline::Rectangle) {
        entity["outline"] = std::string(content::nameOfChoice(area.outline));
    }
    const bool hasPoints = !area.points.empty() || entity.contains("points");
    if (hasPoints && area.points != Entity::of(sharedJson(entity)).area.points) {
        entity["points"] = Json::array();
        for (const Vec2 point : area.points) {
            entity["points"].push_back({{"x", rounded(point.x)}, {"y", rounded(point.y)}});
        }
    }
    return entity;
}

Json turned(const Entity& entity, Turn turn, Vec2 pivot) {
    sim::Area area = entity.area;
    const Vec2 centre = pivot + turned(area.centre() - pivot, turn);
    for (Vec2& point : area.points) {
        point = turned(point, turn);
    }
    if (turn == Turn::Clockwise) {
        std::swap(area.size.x, area.size.y);
    } else {
        area.rotation = -area.rotation;
    }
    area.corner += centre - area.centre();
    Json value = withArea(*entity.value, area);
    if (entity.tile) {
        value["tile"] = content::rowText({turned(entity.tile, turn)}, 1, content::Notation::Tiles);
    }
    return value;
}

std::pair<Vec2, Vec2> extentOf(const std::vector<Entity>& entities) {
    Vec2 least = entities.front().area.centre();
    Vec2 greatest = least;
    for (const Entity& entity : entities) {
        const auto [from, to] = entity.area.extent();
        for (const Vec2 own : {from, to, Vec2{from.x, to.y}, Vec2{to.x, from.y}}) {
            const Vec2 spot = entity.area.toLevel(own);
            least = {std::min(least.x, spot.x), std::min(least.y, spot.y)};
            greatest = {std::max(greatest.x, spot.x), std::max(greatest.y, spot.y)};
        }
    }
    return {least, greatest};
}

Result<SpliceSet> addEntities(const Level& level, int layer, std::vector<Json> entities) {
    auto edit = level.beginEdit(layer, "place " + countOfEntities(entities.size()));
    for (int index = 0; edit && index < std::ssize(entities); ++index) {
        if (entities[index].is_object()) {
            entities[index]["id"] = newEntryId();
        }
        edit->splices.push_back(
            {entityPointer(layer, static_cast<int>(level.layers[layer].entities.size()) + index),
             nullptr, sharedJson(std::move(entities[index]))});
    }
    return edit;
}

Result<SpliceSet> replaceEntities(const Level& level, int layer, const std::vector<int>& indices,
                                  std::vector<Json> entities, const std::string& label) {
    auto edit = level.beginEdit(layer, label + " " + countOfEntities(indices.size()));
    for (std::size_t position = 0; edit && position < indices.size(); ++position) {
        if (const JsonPtr& old = level.layers[layer].entities.at(indices[position]).value;
            *old != entities[position]) {
            edit->splices.push_back({entityPointer(layer, indices[position]), old,
                                     sharedJson(std::move(entities[position]))});
        }
    }
    return edit;
}

Result<SpliceSet> removeEntities(const Level& level, int layer, const std::vector<int>& indices) {
    auto edit = level.beginEdit(layer, "delete " + countOfEntities(indices.size()));
    for (const int index :
         std::views::reverse(edit ? std::span(indices) : std::span<const int>())) {
        edit->splices.push_back(
            {entityPointer(layer, index), level.layers[layer].entities.at(index).value, nullptr});
    }
    return edit;
}

} // namespace playbench::editor

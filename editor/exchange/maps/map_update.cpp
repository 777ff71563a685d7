#include "editor/exchange/maps/map_update.h"

#include <nlohmann/json.hpp>

#include <map>

namespace playbench::editor {

namespace {

Json updated(const Json& old, Json imported, std::initializer_list<std::string_view> expressed) {
    for (auto member = old.begin(); old.is_object() && member != old.end(); ++member) {
        if (std::ranges::count(expressed, member.key()) == 0) {
            imported.emplace(member.key(), *member);
        }
    }
    return imported;
}

/// The entries of one of the object's lists, by one of their fields.
std::map<Json, const Json*> entriesBy(const Json& object, std::string_view list,
                                      std::string_view key) {
    std::map<Json, const Json*> entries;
    const Json* all = findChild(object, list);
    for (std::size_t index = 0; all != nullptr && all->is_array() && index < all->size(); ++index) {
        if (const Json* value = findChild((*all)[index], key)) {
            entries[*value] = &(*all)[index];
        }
    }
    return entries;
}

Json updatedEntity(const Json& old, Json imported) {
    const auto isMarker = [](const Json& entity) {
        return !entity.contains("role") || textOf(entity["role"], "kind") == "marker";
    };
    if (isMarker(imported) && !isMarker(old)) {
        imported["role"] = old["role"];
    }
    return updated(old, std::move(imported),
                   {"name", "role", "x", "y", "width", "height", "rotation", "outline", "points",
                    "tile", "properties", "tiled"});
}

Json updatedLayer(const Json& old, Json imported) {
    if (textOf(old, "kind") != textOf(imported, "kind")) {
        return imported;
    }
    const auto entities = entriesBy(old, "entities", "id");
    for (std::size_t index = 0;
         imported.contains("entities") && index < imported["entities"].size(); ++index) {
        Json& entity = imported["entities"][index];
        if (const auto former = entities.find(entity["id"]); former != entities.end()) {
            entity = updatedEntity(*former->second, entity);
        }
    }
    return updated(old, std::move(imported),
                   {"name", "group", "visible", "locked", "opacity", "tint", "offset_x", "offset_y",
                    "image", "properties", "tiled"});
}

} // namespace

Json updatedLevel(const Json& old, Json imported) {
    const auto formerLayers = entriesBy(old, "layers", "id");
    Json& layers = imported["layers"];
    for (Json& layer : layers) {
        if (const auto former = formerLayers.find(layer["id"]); former != formerLayers.end()) {
            layer = updatedLayer(*former->second, layer);
        }
    }
    const auto ids = entriesBy(imported, "layers", "id");
    for (const Json& layer : old.value("layers", Json::array())) {
        if (const std::string id = textOf(layer, "id");
            !id.starts_with(tiledIdPrefix) && !id.starts_with(ldtkIdPrefix) && !ids.contains(id)) {
            layers.push_back(layer);
        }
    }
    imported.erase("name");
    imported.erase("line_color");
    return updated(old, std::move(imported),
                   {"tile_height", "tilesets", "origin", "properties", "tiled"});
}

Json updatedTileset(const Json& old, Json imported) {
    const auto fresh = entriesBy(imported, "tiles", "index");
    std::map<Json, Json> tiles;
    for (const auto& [index, tile] : fresh) {
        tiles[index] = *tile;
    }
    for (const auto& [index, tile] : entriesBy(old, "tiles", "index")) {
        tiles[index] = updated(*tile, fresh.contains(index) ? tiles[index] : Json::object(),
                               {"image", "properties", "tiled"});
    }
    imported.erase("tiles");
    for (const auto& [index, tile] : tiles) {
        if (tile.size() > 1) {
            imported["tiles"].push_back(tile);
        }
    }
    imported.erase("name");
    return updated(old, std::move(imported),
                   {"image", "margin", "spacing", "offset_x", "offset_y", "transparent_color",
                    "properties", "tiled", "tiles"});
}

} // namespace playbench::editor

#include "editor/levels/tileset_edits.h"

#include "editor/levels/level.h"
#include "editor/project/editing/draft.h"
#include "editor/project/text/record_text.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

namespace {

Edit editTiles(const Project& project, const RecordKey& tileset,
               const std::function<void(Json::array_t&)>& change) {
    return editPlaces(project, {{tileset}}, "change tiles of " + tileset.id,
                      [&](Draft& draft, std::size_t /*index*/) -> Status {
                          Json* tiles = draft.own("/tiles");
                          if (tiles == nullptr || !tiles->is_array() ||
                              !std::ranges::all_of(*tiles, &Json::is_object)) {
                              return nothingAt({tileset, "/tiles"});
                          }
                          change(tiles->get_ref<Json::array_t&>());
                          std::erase_if(tiles->get_ref<Json::array_t&>(), [](const Json& tile) {
                              return tile.size() == tile.count("index");
                          });
                          if (tiles->empty() && !draft.value().contains("extends")) {
                              draft.value().erase("tiles");
                          }
                          return Done{};
                      });
}

} // namespace

int tileCountOf(const content::TilesetDef& tileset, const content::Image& sheet) {
    int count = content::Slicing::of(tileset, sheet).count();
    for (const content::TileDef& tile : tileset.tiles) {
        count = std::max(count, tile.color || tile.image ? tile.index + 1 : 0);
    }
    return std::min(count, Tile::mostInASet);
}

Edit changeTile(const Project& project, const RecordKey& tileset, int index, const Json& fields) {
    return editTiles(project, tileset, [&](Json::array_t& tiles) {
        const auto indexOf = [](const Json& tile) { return numberOf(tile, "index"); };
        auto tile = std::ranges::find(tiles, index, indexOf);
        if (tile == tiles.end()) {
            tile = tiles.insert(
                std::ranges::find_if(tiles, [&](const Json& one) { return indexOf(one) > index; }),
                Json{{"index", index}});
        }
        tile->merge_patch(fields);
    });
}

Edit renameTerrain(const Project& project, const RecordKey& tileset, const std::string& terrain,
                   const std::string& name) {
    return editTiles(project, tileset, [&](Json::array_t& tiles) {
        for (Json& tile : tiles) {
            if (textOf(tile, "terrain") == terrain) {
                tile.merge_patch(name.empty() ? Json{{"terrain", nullptr}, {"joins", nullptr}}
                                              : Json{{"terrain", name}});
            }
        }
    });
}

Edit createColors(const Project& project, int tileSize) {
    const RecordKey key = {"tilesets", freeId(project, {"tilesets", "colors"})};
    Json tiles = Json::array();
    for (const auto& [name, color] : {std::pair{"Grass", "#2f5d3a"},
                                      {"Dirt", "#5a4632"},
                                      {"Sand", "#8f7d52"},
                                      {"Stone", "#454c5c"},
                                      {"Wood", "#6e4a2c"},
                                      {"Snow", "#aeb9c9"},
                                      {"Water", "#27507f"},
                                      {"Lava", "#a8431f"}}) {
        tiles.push_back({{"index", tiles.size()}, {"name", name}, {"color", color}});
    }
    const Json value = {
        {"name", "Colors"}, {"tile_width", tileSize}, {"tile_height", tileSize}, {"tiles", tiles}};
    return ChangeSet{"new tileset " + key.id,
                     {{key, nullptr, makeRecord(key, project.schemaOf(key.type), value)}}};
}

} // namespace playbench::editor

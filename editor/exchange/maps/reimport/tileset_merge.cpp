#include "editor/exchange/maps/reimport/record_merge.h"
#include "editor/schema/fields.h"

namespace playbench::editor {

namespace {

int indexOfTile(const Json& tile) {
    return static_cast<int>(std::clamp<double>(numberOf(tile, "index"), -1, Tile::mostInASet));
}

std::map<int, const Json*> tilesByIndex(const Json* tileset) {
    std::map<int, const Json*> tiles;
    const Json* list = tileset != nullptr ? findChild(*tileset, "tiles") : nullptr;
    for (std::size_t at = 0; list != nullptr && list->is_array() && at < list->size(); ++at) {
        if (const Json& tile = (*list)[at]; tile.is_object()) {
            tiles.emplace(indexOfTile(tile), &tile);
        }
    }
    return tiles;
}

} // namespace

Json mergeImportedTileset(const Versions& tileset, const schema::Catalog& catalog,
                          FieldMerge& merge) {
    const schema::Node* node = catalog.find("tilesets");
    const schema::Node* tileNode = schema::findProperty(node->properties, "tiles")->items;
    Json merged = merge.merge(tileset, node, "It", {"tiles"});
    const std::array all = {tilesByIndex(tileset.base), tilesByIndex(tileset.ours),
                            tilesByIndex(tileset.theirs)};
    auto numbered = all[inOurs];
    numbered.insert(all[inTheirs].begin(), all[inTheirs].end());
    Json tiles = Json::array();
    for (const auto& entry : numbered) {
        const Json plain = {{"index", entry.first}};
        const auto in = [&](std::size_t version) {
            const auto tile = all[version].find(entry.first);
            return tile != all[version].end() ? tile->second : &plain;
        };
        if (Json tile = merge.merge({in(inBase), in(inOurs), in(inTheirs)}, tileNode,
                                    "Tile " + std::to_string(entry.first));
            tile != plain) {
            tiles.push_back(std::move(tile));
        }
    }
    // The record's own order stays while its tiles do.
    const Json* own = findChild(*tileset.ours, "tiles");
    const auto isOurs = [&](const Json& tile) {
        const auto same = all[inOurs].find(indexOfTile(tile));
        return same != all[inOurs].end() && *same->second == tile;
    };
    if (own != nullptr && own->size() == tiles.size() && std::ranges::all_of(tiles, isOurs)) {
        merged["tiles"] = *own;
    } else if (!tiles.empty()) {
        merged["tiles"] = std::move(tiles);
    }
    return merged;
}

} // namespace playbench::editor

#include "editor/exchange/maps/tiled/writing/tiled_export.h"

#include "editor/exchange/maps/tiled/tiled_import.h"
#include "editor/exchange/maps/tiled/tiled_xml.h"
#include "editor/exchange/maps/tiled/writing/map_baseline.h"
#include "editor/exchange/maps/tiled/writing/tiled_export_map.h"
#include "editor/project/editing/draft.h"
#include "runtime/base/files.h"
#include "runtime/base/wording.h"

namespace playbench::editor {

namespace {

bool isTmxName(const std::filesystem::path& file) {
    return lowerCase(file.extension().string()) == ".tmx";
}

Status addTilesets(const Level& level, ExtractedTilesets& tilesets) {
    std::vector<int> used(Tile::mostSets);
    const auto note = [&](Tile tile) {
        used[tile.set()] = std::max(used[tile.set()], tile.index() + 1);
    };
    for (const Layer& layer : level.layers) {
        if (layer.kind == Layer::Kind::Unknown || !layer.faults.empty()) {
            return Error{"The layer " + inQuotes(layer.name) +
                         " has errors. Put them right first."};
        }
        for (const content::TileRow& row : layer.kind == Layer::Kind::Tiles
                                               ? std::span(layer.tiles.rows)
                                               : std::span<const content::TileRow>()) {
            std::ranges::for_each(row, note);
        }
        std::ranges::for_each(layer.entities, note, &Entity::tile);
    }
    for (std::size_t set = 0; set < used.size(); ++set) {
        if (set >= level.tilesets.size() && used[set] != 0) {
            return Error{
                "A tile names a tileset that the level does not list. Put that right first."};
        }
        if (Status added =
                set < level.tilesets.size() ? tilesets.add(level.tilesets[set], used[set]) : Done{};
            !added) {
            return added;
        }
    }
    return checkLevelSize(level.size.x, level.size.y,
                          std::ranges::count_if(level.layers, &Layer::hasCells));
}

void carryTileDifferences(Json& tileset, const Json& original, const Json& read) {
    const auto byIndex = [](const Json& record, const char* key) {
        std::map<Json, std::size_t> positions;
        const Json* tiles = findChild(record, "tiles");
        for (std::size_t position = 0; tiles != nullptr && position < tiles->size(); ++position) {
            positions[(*tiles)[position][key]] = position;
        }
        return positions;
    };
    const auto originals = byIndex(original, "index");
    const auto reads = byIndex(read, "index");
    auto written = byIndex(tileset, "id");
    // A terrain set can speak of tiles that the record does not.
    for (const auto& [index, position] : reads) {
        if (!written.contains(index)) {
            written[index] = tileset["tiles"].size();
            tileset["tiles"].push_back({{"id", index}});
        }
    }
    const Json none = Json::object();
    for (const auto& [index, position] : written) {
        carryDifferences(tileset["tiles"][position],
                         originals.contains(index) ? original["tiles"][originals.at(index)] : none,
                         reads.contains(index) ? read["tiles"][reads.at(index)] : none);
    }
}

/// Imports the map in thought, and gives each of its parts whatever would not come back.
void carryWhatIsLost(const Project& project, const RecordPtr& record, const Level& level,
                     const std::filesystem::path& file, Json& map) {
    const TiledRehearsal read = rehearseTiledImport(project, file, map);
    const Json original = standingAlone(project, record);
    for (std::size_t set = 0; set < level.tilesets.size(); ++set) {
        const Json tileset =
            standingAlone(project, project.find({"tilesets", level.tilesets[set]}));
        carryDifferences(map["tilesets"][set], tileset, read.tilesets[set]);
        carryTileDifferences(map["tilesets"][set], tileset, read.tilesets[set]);
    }
    std::size_t layer = 0;
    forEachTiledPart(map, [&](Json& part, TiledPart kind) {
        if (kind == TiledPart::Map) {
            carryDifferences(part, original, read.level);
        } else if (kind == TiledPart::Layer) {
            const Json& own = original["layers"][layer];
            const Json& given = read.level["layers"][layer++];
            carryDifferences(part, own, given);
            for (std::size_t index = 0; part.contains("objects") && index < part["objects"].size();
                 ++index) {
                carryDifferences(part["objects"][index], own["entities"][index],
                                 given["entities"][index]);
            }
        }
    });
    carryNewerFields(map);
}

/// Throws BadMap.
Status writeTiledMap(const Project& project, const std::filesystem::path& folder,
                     const RecordPtr& record, const std::filesystem::path& file) {
    const Resolved resolved = resolve(project, record);
    const Level level(project.sharedCatalog(), resolved);
    const TiledPropertyWriter properties{.typesMembers = isTmxName(file)};
    ExtractedTilesets tilesets(project, folder, file, properties);
    if (Status added = addTilesets(level, tilesets); !added) {
        return added;
    }
    Json map = tiledMapOf(level, resolved, project, tilesets, properties);
    carryWhatIsLost(project, record, level, file, map);
    for (const auto& [path, bytes] : tilesets.pictures()) {
        if (Status written = writeFileAtomically(path, bytes); !written) {
            return written;
        }
    }
    const auto baseline = baselineOfExtract(project, folder, record->key, file, map);
    if (!baseline) {
        return baseline.error();
    }
    addPropertyToPart(map, baselineProperty, "string", *baseline);
    return writeFileAtomically(
        file, isTmxName(file) ? tmxOf(map)
                              : map.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n");
}

} // namespace

bool isTiledName(const std::filesystem::path& file) {
    return isTmxName(file) || lowerCase(file.extension().string()) == ".tmj";
}

Status extractTiledMap(const Project& project, const std::filesystem::path& folder,
                       const RecordKey& level, const std::filesystem::path& file) {
    if (level.type != "levels" || level.id.empty()) {
        return Error{"A Tiled map holds one level. Name it as levels/ID.", Fault::Usage};
    }
    const auto record = editableRecord(project, level);
    if (!record) {
        return record.error();
    }
    const std::string refusal = level.name() + " has a value that a Tiled map cannot hold. ";
    try {
        return writeTiledMap(project, folder, *record, file);
    } catch (const BadMap& failure) {
        return Error{refusal + failure.what()};
    } catch (const Json::exception& failure) {
        return Error{refusal + failure.what()};
    }
}

} // namespace playbench::editor

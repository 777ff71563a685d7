#include "editor/project/editing/follow_up.h"
#include "editor/project/resolve.h"
#include "runtime/base/wording.h"
#include "runtime/content/tiles.h"

#include <cmath>

namespace playbench::editor {
namespace {

/// As they are written, by the record itself or by what it extends.
Json layersOf(const Project& project, const RecordKey& level) {
    for (const RecordPtr& record : resolve(project, project.find(level)).chain) {
        if (const Json* layers = record->value ? findChild(*record->value, "layers") : nullptr) {
            return *layers;
        }
    }
    return {};
}

/// A level that inherits these layers goes on inheriting them.
void giveLayers(FollowUp& edit, const RecordKey& level, Json layers) {
    if (layers != layersOf(edit.after(), level)) {
        edit.change(level, [&](Draft& draft) { draft.set("/layers", std::move(layers)); });
    }
}

void forEachEntry(Json& object, const char* list, const std::function<void(Json&)>& visit) {
    if (object.contains(list) && object[list].is_array()) {
        std::ranges::for_each(object[list], visit);
    }
}

struct TileSize {
    double width = 0;
    double height = 0;

    friend bool operator==(TileSize, TileSize) = default;
};

/// Empty while the fields are wrong.
std::optional<TileSize> tileSizeOf(const Project& project, const RecordKey& level) {
    const JsonPtr value = resolve(project, project.find(level)).value;
    const Json* width = value ? findChild(*value, "tile_size") : nullptr;
    const Json* height =
        value && value->contains("tile_height") ? findChild(*value, "tile_height") : width;
    const auto isSide = [](const Json* side) {
        return side != nullptr && side->is_number() && *side >= 1;
    };
    return isSide(width) && isSide(height)
               ? std::optional(TileSize{width->get<double>(), height->get<double>()})
               : std::nullopt;
}

void scaleLayer(Json& layer, TileSize from, TileSize to) {
    const auto scale = [&](Json& object, const char* across, const char* down) {
        for (const auto& [key, factor] :
             {std::pair(across, to.width / from.width), std::pair(down, to.height / from.height)}) {
            if (object.contains(key) && object[key].is_number() && factor != 1) {
                object[key] =
                    numberJson(std::round(object[key].get<double>() * factor * 100) / 100);
            }
        }
    };
    scale(layer, "offset_x", "offset_y");
    forEachEntry(layer, "entities", [&](Json& entity) {
        scale(entity, "x", "y");
        scale(entity, "width", "height");
        forEachEntry(entity, "points", [&](Json& point) { scale(point, "x", "y"); });
    });
}

/// Renumbers a row, or an entity's tile. Counts the tiles whose tileset is gone into `orphans`.
void renumberTiles(Json& text, const EntryPositions& positions, std::size_t& orphans) {
    auto row = text.is_string()
                   ? content::parseRow(text.get_ref<std::string&>(), content::Notation::Tiles)
                   : Error();
    if (!row) {
        return;
    }
    const content::TileRow former = *row;
    for (content::Tile& tile : *row) {
        if (!tile || tile.set() >= std::ssize(positions)) {
            continue;
        }
        if (const auto position = positions[tile.set()]) {
            tile = content::Tile::of(static_cast<int>(*position), tile.index(), tile.flips());
        } else {
            ++orphans;
        }
    }
    if (*row != former) {
        text = content::rowText(*row, static_cast<int>(row->size()), content::Notation::Tiles);
    }
}

} // namespace

Status followTilesets(FollowUp& edit, const ListEdit& change) {
    for (const RecordKey& level : change.holders) {
        Json layers = layersOf(edit.before(), level);
        std::size_t orphans = 0;
        const auto renumber = [&](Json& text) { renumberTiles(text, change.positions, orphans); };
        for (Json& layer : layers) {
            if (textOf(layer, "kind") == "tiles") {
                forEachEntry(layer, "rows", renumber);
            }
            forEachEntry(layer, "entities", [&](Json& entity) {
                if (entity.contains("tile")) {
                    renumber(entity["tile"]);
                }
            });
        }
        if (orphans != 0) {
            return Error{
                "The level " + inQuotes(level.id) + " still has " + countOf(orphans, "tile") +
                " of that tileset. Erase them first, or put another tileset in its place."};
        }
        giveLayers(edit, level, std::move(layers));
    }
    return Done{};
}

void followTileSize(FollowUp& edit, const RecordKey& level) {
    for (const RecordKey& member : familyOf(edit.before(), level)) {
        const auto from = tileSizeOf(edit.before(), member);
        const auto to = tileSizeOf(edit.after(), member);
        if (!from || !to) {
            continue;
        }
        Json layers = layersOf(edit.before(), member);
        for (Json& layer : layers) {
            scaleLayer(layer, *from, *to);
        }
        giveLayers(edit, member, std::move(layers));
    }
}

} // namespace playbench::editor

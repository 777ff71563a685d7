#include "editor/checks/checks.h"
#include "editor/checks/levels/level_checks.h"
#include "editor/checks/shared_work.h"
#include "runtime/base/wording.h"
#include "runtime/content/tile_art.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

namespace {

/// Which numbers are tiles; empty if that is unknown, because something else is wrong.
std::optional<std::vector<bool>> tilesIn(const InspectedLevel& subject,
                                         const content::TilesetDef* tileset) {
    if (tileset == nullptr) {
        return std::nullopt;
    }
    std::vector<bool> exists;
    if (tileset->image) {
        const auto bytes = subject.record.readAsset(*tileset->image);
        const auto sheet = bytes ? content::measureImage(*bytes) : bytes.error();
        if (!sheet) {
            return std::nullopt;
        }
        exists.resize(content::Slicing::of(*tileset, *sheet).count(), true);
    }
    for (const content::TileDef& tile : tileset->tiles) {
        if (tile.color || tile.image) {
            exists.resize(std::max<std::size_t>(exists.size(), tile.index + 1));
            exists[tile.index] = true;
        }
    }
    return exists;
}

std::string rowPointer(int layer, int y) {
    return childPointer(layerPointer(layer) + "/rows", y);
}

class TileNumbers {
public:
    explicit TileNumbers(const InspectedLevel& subject) : subject_(subject) {
        for (std::size_t set = 0; set < subject.tilesets.size(); ++set) {
            known_.push_back(
                subject.record.shared().once("tiles " + subject.level.tilesets[set], [&] {
                    return tilesIn(subject, subject.tilesets[set].get());
                }));
        }
    }

    bool isBeyond(Tile tile) const {
        if (!tile || tile.set() >= std::ssize(known_)) {
            return bool(tile);
        }
        const auto& exists = known_[tile.set()];
        return exists && (tile.index() >= std::ssize(*exists) || !(*exists)[tile.index()]);
    }

    void report(Tile tile, const std::string& pointer, const std::string& where) const {
        const std::vector<std::string>& ids = subject_.level.tilesets;
        subject_.record.warning("tile-beyond-tileset", pointer,
                                (tile.set() < std::ssize(ids)
                                     ? "The tileset " + inQuotes(ids[tile.set()]) +
                                           " has no tile " + std::to_string(tile.index())
                                     : "The level lists " + countOf(ids.size(), "tileset") +
                                           ", and a tile names number " +
                                           std::to_string(tile.set() + 1)) +
                                    where + ".");
    }

private:
    const InspectedLevel& subject_;
    std::vector<std::optional<std::vector<bool>>> known_;
};

} // namespace

void checkRows(const InspectedLevel& subject) {
    const Level& level = subject.level;
    for (int index = 0; index < std::ssize(level.layers); ++index) {
        const Layer& layer = level.layers[index];
        for (const auto& [y, fault] : layer.faults) {
            if (!subject.record.hasErrorAt(rowPointer(index, y))) {
                subject.record.report(
                    {.code = "invalid-tiles",
                     .message = fault,
                     .pointer = rowPointer(index, y),
                     .fix =
                         Fix{"Empty the row", Fix::Kind::Set, level.key, rowPointer(index, y),
                             Json(content::rowText({}, level.size.x, layer.notation())).dump()}});
            }
        }
        for (int y = 0; y < std::ssize(layer.tiles.rows); ++y) {
            const std::span<const Tile> row = layer.tiles.rows[y];
            if (std::ranges::any_of(
                    row.subspan(y < level.size.y ? std::min<std::size_t>(row.size(), level.size.x)
                                                 : 0),
                    &Tile::bits)) {
                subject.record.warning(
                    "outside-level", rowPointer(index, y),
                    "This layer has tiles past the level's edge. They are kept, but not played.");
                break;
            }
        }
    }
}

void checkTileNumbers(const InspectedLevel& subject) {
    const TileNumbers numbers(subject);
    const auto isBeyond = [&](Tile tile) { return numbers.isBeyond(tile); };
    for (int index = 0; index < std::ssize(subject.level.layers); ++index) {
        const Layer& layer = subject.level.layers[index];
        std::optional<Cell> first;
        std::size_t count = 0;
        for (int y = 0; layer.kind == Layer::Kind::Tiles && y < std::ssize(layer.tiles.rows); ++y) {
            const content::TileRow& row = layer.tiles.rows[y];
            count += std::ranges::count_if(row, isBeyond);
            if (!first && count != 0) {
                first = {static_cast<int>(std::ranges::find_if(row, isBeyond) - row.begin()), y};
            }
        }
        if (first) {
            numbers.report(
                layer.tiles.at(*first), rowPointer(index, first->y),
                ", at x " + std::to_string(first->x) + ", y " + std::to_string(first->y) +
                    (count > 1 ? ". The layer has " + std::to_string(count - 1) + " more like it"
                               : ""));
        }
    }
    subject.forEachEntity([&](const Entity& entity, const std::string& pointer) {
        if (isBeyond(entity.tile)) {
            numbers.report(entity.tile, pointer + "/tile", "");
        }
    });
}

void checkTileset(Inspection& record) {
    const auto tileset = record.key().type == "tilesets" ? tilesetOf(&record.value()) : nullptr;
    std::set<int> indices;
    for (std::size_t entry = 0; tileset && entry < tileset->tiles.size(); ++entry) {
        if (!indices.insert(tileset->tiles[entry].index).second) {
            record.error("duplicate-id", childPointer("/tiles", entry) + "/index",
                         "An earlier entry is about tile " +
                             std::to_string(tileset->tiles[entry].index) + " too.");
        }
    }
}

} // namespace playbench::editor

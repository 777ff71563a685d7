#include "editor/exchange/maps/reimport/renumbering.h"

#include "editor/exchange/maps/reimport/level_framing.h"
#include "editor/levels/tileset_edits.h"
#include "editor/project/resolve.h"
#include "runtime/base/wording.h"
#include "runtime/content/tile_art.h"

namespace playbench::editor {

namespace {

/// Tiles without a column are numbered from here, as if in a sheet of this many columns.
constexpr int firstDropped = 900'000;
constexpr int droppedColumns = 256;

void changeBaseline(MapOrigin& origin, const std::function<void(Json&)>& change) {
    const MapBaseline former = MapBaseline::fromText(origin.baseline);
    MapBaseline baseline = former;
    change(baseline.value);
    change(baseline.overruled);
    if (baseline.value != former.value && former.value.contains("layers") &&
        baseline.unadjusted.is_null()) {
        baseline.unadjusted = former.value;
    }
    if (baseline.value != former.value || baseline.overruled != former.overruled) {
        origin.baseline = baseline.toText();
    }
}

/// A sentence for each tile of the layer that `isDropped`.
void listDroppedTiles(const Json& layer, const content::TileRows& cells,
                      const std::function<bool(Tile)>& isDropped,
                      std::vector<std::string>& sentences) {
    const std::string subject = "The layer " + inQuotes(textOf(layer, "name"));
    const auto add = [&](const char* what, double x, double y) {
        sentences.emplace_back(subject).append(what).append(" at x ").append(formatNumber(x));
        sentences.back().append(", y ").append(formatNumber(y));
    };
    for (int y = 0; y < std::ssize(cells.rows) && textOf(layer, "kind") == "tiles"; ++y) {
        for (int x = 0; x < std::ssize(cells.rows[y]); ++x) {
            if (isDropped(cells.rows[y][x])) {
                add(" has one", x, y);
            }
        }
    }
    for (const Json& entity : layer.value("entities", Json::array())) {
        const auto row = content::parseRow(textOf(entity, "tile"), content::Notation::Tiles);
        if (row && std::ranges::any_of(*row, isDropped)) {
            add(" has an entity with one", numberOf(entity, "x"), numberOf(entity, "y"));
        }
    }
}

} // namespace

int ColumnChange::apply(int index) const {
    constexpr int last = Tile::mostInASet - 1;
    const bool wasDropped = index >= firstDropped;
    const int place = wasDropped ? index - firstDropped : index;
    const int columns = wasDropped ? droppedColumns : before;
    const std::int64_t row = place / columns;
    const int column = place % columns;
    if (index >= last || column >= std::max(after, droppedColumns)) {
        return last;
    }
    return static_cast<int>(std::min<std::int64_t>(
        column < after ? row * after + column : firstDropped + row * droppedColumns + column,
        last));
}

std::vector<std::string> tilesetsListedIn(const Json& level) {
    const Json* ids = findChild(level, "tilesets");
    return LevelVersion{{{"tilesets", ids != nullptr ? *ids : Json()}}, {}, {}, {}}.tilesets();
}

Json withNewColumns(Json level, const ColumnChanges& changes) {
    const std::vector<std::string> ids = tilesetsListedIn(level);
    const auto isChanged = [&](const std::string& id) { return changes.contains(id); };
    auto version = std::ranges::any_of(ids, isChanged) ? readLevelVersion(level) : std::nullopt;
    if (!version) {
        return level;
    }
    changeTiles(*version, [&](Tile tile) {
        const auto change =
            tile.set() < std::ssize(ids) ? changes.find(ids[tile.set()]) : changes.end();
        return change == changes.end()
                   ? tile
                   : Tile::of(tile.set(), change->second.apply(tile.index()), tile.flips());
    });
    for (std::size_t index = 0; index < version->cells.size(); ++index) {
        if (Json& layer = version->value["layers"][index]; layer.contains("rows")) {
            layer["rows"] = rowsOfLayer(layer, version->cells[index], version->size, false);
        }
    }
    return std::move(version->value);
}

Json renumberEntries(Json& tileset, ColumnChange change) {
    Json dropped = Json::array();
    if (!tileset.is_object() || !tileset.contains("tiles") || !tileset["tiles"].is_array()) {
        return dropped;
    }
    Json kept = Json::array();
    for (Json& tile : tileset["tiles"]) {
        const int index = change.apply(
            static_cast<int>(std::clamp<double>(numberOf(tile, "index"), 0, Tile::mostInASet)));
        if (index >= firstDropped) {
            dropped.push_back(std::move(tile));
        } else if (tile.is_object()) {
            tile["index"] = index;
            kept.push_back(std::move(tile));
        }
    }
    tileset["tiles"] = std::move(kept);
    return dropped;
}

void renumberLevelMark(ImportMark& mark, const std::vector<std::string>& tilesets,
                       const Project& project, const ColumnChanges& changes) {
    if (std::ranges::none_of(tilesets,
                             [&](const std::string& id) { return changes.contains(id); })) {
        return;
    }
    const auto renumber = [&](Json& level) {
        // A baseline knows a tileset that was renamed since by its former id.
        ColumnChanges own = changes;
        const std::vector<std::string> former = tilesetsListedIn(level);
        for (std::size_t set = 0; set < std::min(former.size(), tilesets.size()); ++set) {
            if (changes.contains(tilesets[set]) && !project.find({"tilesets", former[set]})) {
                own[former[set]] = changes.at(tilesets[set]);
            }
        }
        level = withNewColumns(std::move(level), own);
    };
    changeBaseline(mark.source, renumber);
    for (MapOrigin& extract : mark.extracts) {
        changeBaseline(extract, renumber);
    }
}

void renumberTilesetExtracts(ImportMark& mark, ColumnChange change) {
    for (MapOrigin& extract : mark.extracts) {
        changeBaseline(extract, [&](Json& tileset) { renumberEntries(tileset, change); });
    }
}

bool isRepacked(const MapJob& job, const RecordPtr& tileset, ColumnChange change) {
    const auto def = tilesetOf(resolve(job.project, tileset).value.get());
    if (!def || !def->image) {
        return false;
    }
    const auto image = std::ranges::find(job.plan.images, *def->image, &FileChange::file);
    if (image == job.plan.images.end()) {
        return false;
    }
    content::TileArt before(job.project.assets());
    content::TileArt after(
        [&](const auto& /*path*/) { return Result<std::string>(image->after.value_or("")); });
    constexpr int mostCompared = 4096;
    const int count = std::min(before.slicingOf(*def).count(), mostCompared);
    int byNumber = 0;
    int byPlace = 0;
    for (int index = 0; index < count; ++index) {
        const std::string pixels = before.cut(*def, index).pixels;
        byNumber += pixels == after.cut(*def, index).pixels ? 1 : 0;
        byPlace += pixels == after.cut(*def, change.apply(index)).pixels ? 1 : 0;
    }
    return byNumber > byPlace && 2 * byNumber > count;
}

void noteDroppedTiles(MapJob& job, const Record& old, const Json& level,
                      const ColumnChanges& changes) {
    const std::vector<std::string> ids = tilesetsListedIn(level);
    for (int set = 0; set < std::ssize(ids); ++set) {
        const auto change = changes.find(ids[set]);
        const bool isNarrower =
            change != changes.end() && change->second.after < change->second.before;
        const auto version = isNarrower ? readLevelVersion(level) : std::nullopt;
        const auto isDropped = [&](Tile tile) {
            return tile && tile.set() == set && tile.index() >= firstDropped;
        };
        std::vector<std::string> sentences;
        for (std::size_t layer = 0; version && layer < version->cells.size(); ++layer) {
            listDroppedTiles(version->layers()[layer], version->cells[layer], isDropped, sentences);
        }
        if (!sentences.empty()) {
            std::string message = old.key.name();
            message.append(": The image of ").append(inQuotes(ids[set]));
            message.append(" no longer has the column of ")
                .append(countOf(sentences.size(), "tile"));
            message.append(".").append(firstFewOf(sentences));
            message.append(" They show nothing until it is back. The level's former version is "
                           "kept as ");
            message.append(job.backUp(old.key.file(), old.bytes.value_or(""))).append(".");
            job.note(Severity::Warning, "missing-asset", message);
        }
    }
}

} // namespace playbench::editor

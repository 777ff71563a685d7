#include "editor/exchange/maps/reimport/level_framing.h"

#include "editor/exchange/maps/map_fields.h"
#include "editor/merge/record/level_shift.h"

#include <cmath>

namespace playbench::editor {

namespace {

content::Notation notationOfLayer(const Json& layer) {
    return textOf(layer, "kind") == "collision" ? content::Notation::Walls
                                                : content::Notation::Tiles;
}

bool isListOfGroups(const Json& object, std::string_view key) {
    const Json* list = findChild(object, key);
    return list == nullptr || (list->is_array() && std::ranges::all_of(*list, &Json::is_object));
}

void forEachIn(Json& object, const char* list, const std::function<void(Json&)>& visit) {
    if (object.contains(list) && object[list].is_array()) {
        std::ranges::for_each(object[list], visit);
    }
}

std::optional<Cell> cellAt(const Json& level, std::string_view pointer) {
    const Json* point = findValue(level, pointer);
    const auto along = [&](const char* axis) {
        return static_cast<int>(std::clamp(numberOf(*point, axis), -1e8, 1e8));
    };
    return point != nullptr ? std::optional(Cell{along("x"), along("y")}) : std::nullopt;
}

/// As the editor rounds places when it changes the size of tiles.
void scalePlaces(LevelVersion& level, Vec2 cellSize) {
    const auto scale = [&](Json& object, const char* across, const char* down) {
        for (const auto& [key, factor] : {std::pair(across, double{cellSize.x} / level.cellSize.x),
                                          std::pair(down, double{cellSize.y} / level.cellSize.y)}) {
            if (object.is_object() && object.contains(key) && factor != 1) {
                object[key] = numberJson(std::round(numberOf(object, key) * factor * 100) / 100);
            }
        }
    };
    forEachIn(level.value, "layers", [&](Json& layer) {
        scale(layer, "offset_x", "offset_y");
        forEachIn(layer, "entities", [&](Json& entity) {
            scale(entity, "x", "y");
            scale(entity, "width", "height");
            forEachIn(entity, "points", [&](Json& point) { scale(point, "x", "y"); });
        });
    });
}

void movePlaces(LevelVersion& level, Cell shift) {
    const auto move = [&](Json& object, const char* across, const char* down) {
        for (const auto& [key, way] : {std::pair(across, double{level.cellSize.x} * shift.x),
                                       std::pair(down, double{level.cellSize.y} * shift.y)}) {
            if (way != 0) {
                object[key] = numberJson(std::round((numberOf(object, key) + way) * 1e6) / 1e6);
            }
        }
    };
    forEachIn(level.value, "layers", [&](Json& layer) {
        if (textOf(layer, "kind") == "image") {
            move(layer, "offset_x", "offset_y");
        }
        forEachIn(layer, "entities", [&](Json& entity) { move(entity, "x", "y"); });
    });
}

void checkRoom(Cell size, std::size_t layers) {
    if (const Status fits = checkLevelSize(size.x, size.y, static_cast<std::int64_t>(layers));
        !fits) {
        throw BadMap("With what was added in Playbench: " + fits.error().message);
    }
}

/// Lays another grid over the same pixels. Walls cover what they did, and a tile keeps its foot.
void regrid(LevelVersion& level, Cell size, Vec2 cellSize) {
    const auto oldCell = [&](Cell cell, float across, float down) {
        return Cell{
            static_cast<int>((static_cast<float>(cell.x) + across) * cellSize.x / level.cellSize.x),
            static_cast<int>((static_cast<float>(cell.y) + down) * cellSize.y / level.cellSize.y)};
    };
    for (std::size_t index = 0; index < level.cells.size(); ++index) {
        const Json& layer = level.layers()[index];
        const bool areWalls = notationOfLayer(layer) == content::Notation::Walls;
        content::TileRows cells{
            std::vector(layer.contains("rows") ? size.y : 0, content::TileRow(size.x))};
        for (int y = 0; y < std::ssize(cells.rows); ++y) {
            for (int x = 0; x < size.x; ++x) {
                const Cell old = oldCell({x, y}, 0.5F, 0.5F);
                const bool isFoot = (x == 0 || oldCell({x - 1, y}, 0.5F, 0.5F).x != old.x) &&
                                    oldCell({x, y + 1}, 0.5F, 0.5F).y != old.y;
                cells.rows[y][x] = areWalls || isFoot ? level.cells[index].at(old) : Tile();
            }
        }
        level.cells[index] = std::move(cells);
    }
    level.size = size;
    level.cellSize = cellSize;
}

CellBox around(CellBox one, CellBox other) {
    return {{std::min(one.first.x, other.first.x), std::min(one.first.y, other.first.y)},
            {std::max(one.end.x, other.end.x), std::max(one.end.y, other.end.y)}};
}

class LevelFraming {
public:
    LevelFraming(LevelVersions& levels, const std::vector<EntryMatch>& layers, FieldMerge& merge)
        : levels_(levels), layers_(layers), merge_(merge) {
        grids_ = std::ranges::count_if(layers, [&](const EntryMatch& match) {
            return std::ranges::any_of(bothSides, [&](std::size_t side) {
                const auto at = match[side];
                return at && levels[side].layers()[*at].contains("rows");
            });
        });
    }

    void run() {
        agreeOnCells();
        for (const std::size_t side : bothSides) {
            shifts_[side] = shiftOf(side);
        }
        const CellBox box = withoutCutting(mergedBox());
        checkRoom(box.size(), grids_);
        for (std::size_t version = 0; version < levels_.size(); ++version) {
            moveInto(levels_[version], Cell() - shifts_[version] - box.first, box.size());
        }
    }

private:
    const LevelVersion& base() const { return levels_[inBase]; }

    void agreeOnCells() {
        const auto isChanged = [&](std::size_t side) {
            return levels_[side].cellSize != base().cellSize;
        };
        const bool takesFile =
            !isChanged(inOurs) ||
            (isChanged(inTheirs) && levels_[inOurs].cellSize != levels_[inTheirs].cellSize &&
             merge_.settle("The size of its tiles was changed in Playbench and in the file."));
        const LevelVersion& model = levels_[takesFile ? inTheirs : inOurs];
        const auto keepsPixels = [&](int Cell::* cells, float Vec2::* side) {
            return std::fabs(static_cast<float>(model.size.*cells) * model.cellSize.*side -
                             static_cast<float>(base().size.*cells) * base().cellSize.*side) <
                   std::max(model.cellSize.*side, base().cellSize.*side);
        };
        const bool isRegridded = model.size != base().size && keepsPixels(&Cell::x, &Vec2::x) &&
                                 keepsPixels(&Cell::y, &Vec2::y);
        const bool scales =
            model.cellSize != base().cellSize && entitiesKeptTheirCells(base(), model, {});
        for (LevelVersion& level : levels_) {
            if (level.cellSize != model.cellSize && isRegridded) {
                checkRoom(model.size, grids_);
                regrid(level, model.size, model.cellSize);
            } else if (level.cellSize != model.cellSize && scales) {
                scalePlaces(level, model.cellSize);
            }
            level.cellSize = model.cellSize;
        }
    }

    /// How far a side has moved the base's contents.
    Cell shiftOf(std::size_t side) {
        const LevelVersion& level = levels_[side];
        const auto was = cellAt(base().value, "/origin");
        if (const auto is = cellAt(level.value, "/origin"); was && is) {
            return *was - *is;
        }
        if (level.size == base().size) {
            return {};
        }
        auto shift = findShift(base(), level);
        shift = shift || side == inOurs ? shift : shiftInWorld(level);
        if (!shift && levels_[otherSide(side)].layers() != base().layers()) {
            merge_.doubts.push_back(
                std::string("It was resized in ") + (side == inOurs ? "Playbench" : "the file") +
                ", and it is not certain on which side. The top left corner is taken as fixed.");
        }
        return shift.value_or(Cell());
    }

    /// A level that grows to the left or up moves in LDtk's world by as much.
    std::optional<Cell> shiftInWorld(const LevelVersion& level) const {
        const auto was = cellAt(base().value, "/properties/ldtk_place");
        const auto is = cellAt(level.value, "/properties/ldtk_place");
        if (!was || !is || *was == Cell{-1, -1}) {
            return std::nullopt;
        }
        const Cell shift = {(was->x - is->x) / static_cast<int>(level.cellSize.x),
                            (was->y - is->y) / static_cast<int>(level.cellSize.y)};
        const Cell growth = level.size - base().size;
        return CellBox::spanning({}, growth).holds(shift) ? std::optional(shift) : std::nullopt;
    }

    /// In the base's cells.
    CellBox boxOf(std::size_t version) const {
        return {Cell() - shifts_[version], levels_[version].size - shifts_[version]};
    }

    /// Each edge is where the side that moved it has it.
    CellBox mergedBox() {
        CellBox box;
        bool isDisputed = false;
        for (const auto corner : {&CellBox::first, &CellBox::end}) {
            for (const auto axis : {&Cell::x, &Cell::y}) {
                const auto edge = [&](std::size_t version) { return boxOf(version).*corner.*axis; };
                const bool isOursMoved = edge(inOurs) != edge(inBase);
                const bool areBothMoved =
                    isOursMoved && edge(inTheirs) != edge(inBase) && edge(inTheirs) != edge(inOurs);
                isDisputed = isDisputed || areBothMoved;
                box.*corner.*axis = edge(isOursMoved ? inOurs : inTheirs);
            }
        }
        if (isDisputed || box.isEmpty()) {
            return boxOf(merge_.settle("It was resized in Playbench and in the file.") ? inTheirs
                                                                                       : inOurs);
        }
        return box;
    }

    CellBox withoutCutting(CellBox box) {
        if (hasPaintedOutside(inOurs, box) &&
            !merge_.settle("The file cuts off a part that was painted in Playbench.")) {
            return around(box, boxOf(inOurs));
        }
        if (hasPaintedOutside(inTheirs, box) &&
            merge_.settle("A part that was cut off in Playbench was painted in the file.")) {
            return around(box, boxOf(inTheirs));
        }
        return box;
    }

    bool hasPaintedOutside(std::size_t side, CellBox box) const {
        const CellBox own = boxOf(side);
        if (own.within(box).size() == own.size()) {
            return false;
        }
        const content::TileRows none;
        return std::ranges::any_of(layers_, [&](const EntryMatch& match) {
            const auto at = match[side];
            const auto before = merge_.isBlind() && !match[inTheirs] ? std::nullopt : match[inBase];
            const content::TileRows& was = before ? base().cells[*before] : none;
            const content::TileRows& is = at ? levels_[side].cells[*at] : none;
            for (int y = 0; y < std::ssize(is.rows); ++y) {
                for (int x = 0; x < std::ssize(is.rows[y]); ++x) {
                    const Cell cell = Cell{x, y} - shifts_[side];
                    if (is.rows[y][x] && !box.holds(cell) && is.rows[y][x] != was.at(cell)) {
                        return true;
                    }
                }
            }
            return false;
        });
    }

    static void moveInto(LevelVersion& level, Cell shift, Cell size) {
        for (std::size_t index = 0; index < level.cells.size(); ++index) {
            const int height = level.layers()[index].contains("rows") ? size.y : 0;
            content::TileRows moved{std::vector(height, content::TileRow(size.x))};
            for (int y = 0; y < height; ++y) {
                for (int x = 0; x < size.x; ++x) {
                    moved.rows[y][x] = level.cells[index].at(Cell{x, y} - shift);
                }
            }
            level.cells[index] = std::move(moved);
        }
        movePlaces(level, shift);
        if (const auto origin = cellAt(level.value, "/origin"); origin && shift != Cell()) {
            level.value["origin"] = {{"x", origin->x - shift.x}, {"y", origin->y - shift.y}};
        }
        level.size = size;
    }

    LevelVersions& levels_;
    const std::vector<EntryMatch>& layers_;
    FieldMerge& merge_;
    std::size_t grids_ = 0;
    std::array<Cell, 3> shifts_ = {};
};

} // namespace

std::optional<LevelVersion> readLevelVersion(const Json& level) {
    const auto isLayer = [](const Json& layer) {
        return isListOfGroups(layer, "entities") &&
               (!layer.contains("rows") || layer["rows"].is_array());
    };
    if (!level.is_object() || !isListOfGroups(level, "layers") ||
        (level.contains("layers") && !std::ranges::all_of(level["layers"], isLayer))) {
        return std::nullopt;
    }
    auto version = LevelVersion::read(level);
    const auto hasRows = [](const Json& layer) { return layer.contains("rows"); };
    return version && checkLevelSize(version->size.x, version->size.y,
                                     std::ranges::count_if(version->layers(), hasRows))
               ? std::optional(std::move(*version))
               : std::nullopt;
}

void changeTiles(LevelVersion& level, const std::function<Tile(Tile)>& change) {
    const auto changeRow = [&](content::TileRow& row) {
        std::ranges::transform(row, row.begin(),
                               [&](Tile tile) { return tile ? change(tile) : tile; });
    };
    for (std::size_t index = 0; index < level.cells.size(); ++index) {
        Json& layer = level.value["layers"][index];
        if (notationOfLayer(layer) == content::Notation::Tiles) {
            std::ranges::for_each(level.cells[index].rows, changeRow);
        }
        forEachIn(layer, "entities", [&](Json& entity) {
            if (auto row = content::parseRow(textOf(entity, "tile"), content::Notation::Tiles);
                row && row->size() == 1 && row->front() && change(row->front()) != row->front()) {
                changeRow(*row);
                entity["tile"] = content::rowText(*row, 1, content::Notation::Tiles);
            }
        });
    }
}

Json rowsOfLayer(const Json& layer, const content::TileRows& cells, Cell size, bool isResized) {
    static const content::TileRow none;
    const content::Notation notation = notationOfLayer(layer);
    Json rows = isResized ? Json::array() : layer["rows"];
    const std::size_t written = rows.size();
    bool isChanged = isResized;
    for (std::size_t y = 0; std::cmp_less(y, size.y); ++y) {
        const std::string text =
            content::rowText(y < cells.rows.size() ? cells.rows[y] : none, size.x, notation);
        const auto old = content::parseRow(y < written ? rows[y].get<std::string>() : "", notation);
        const bool isSame = old && content::rowText(*old, size.x, notation) == text;
        isChanged = isChanged || !isSame;
        if (!isSame || y >= written) {
            rows[y] = text;
        }
    }
    return isChanged ? rows : layer["rows"];
}

std::vector<std::string> numberTilesetsAlike(LevelVersions& levels) {
    std::vector<std::string> ids = levels[inOurs].tilesets();
    const std::vector<std::string> former = levels[inBase].tilesets();
    // Those that were taken off the list in Playbench come last, where they can be left off again.
    for (const bool isFormer : {false, true}) {
        for (const std::string& id : levels[inTheirs].tilesets()) {
            if ((std::ranges::count(former, id) != 0) == isFormer) {
                positionOrAdded(ids, id);
            }
        }
    }
    if (std::ssize(ids) > Tile::mostSets) {
        throw BadMap("It is past the limit of 256 tilesets in a level.");
    }
    for (const std::size_t version : {inBase, inTheirs}) {
        std::vector<int> numbers;
        for (const std::string& id : levels[version].tilesets()) {
            numbers.push_back(static_cast<int>(std::ranges::find(ids, id) - ids.begin()));
        }
        changeTiles(levels[version], [&](Tile tile) {
            return tile.set() < std::ssize(numbers)
                       ? Tile::of(std::min(numbers[tile.set()], Tile::mostSets - 1), tile.index(),
                                  tile.flips())
                       : tile;
        });
    }
    return ids;
}

void frameAlike(LevelVersions& levels, const std::vector<EntryMatch>& layers, FieldMerge& merge) {
    LevelFraming(levels, layers, merge).run();
}

} // namespace playbench::editor

#include "editor/merge/record/level_frame.h"

#include "editor/merge/record/level_shift.h"
#include "editor/project/compare/alignment.h"

#include <algorithm>
#include <set>

namespace playbench::editor {
namespace {

/// Where an entity is, and how large.
Json placeOf(const Json& entity) {
    Json place = Json::array();
    for (const char* field : {"id", "x", "y", "width", "height", "points"}) {
        const Json* value = findChild(entity, field);
        place.push_back(value != nullptr ? *value : Json());
    }
    return place;
}

/// The entities that `after` has added, moved or resized.
std::vector<const Json*> placedEntities(const LevelVersion& before, const LevelVersion& after) {
    std::multiset<Json> known;
    for (const Json* entity : before.entities()) {
        known.insert(placeOf(*entity));
    }
    std::vector<const Json*> placed = after.entities();
    std::erase_if(placed,
                  [&](const Json* entity) { return !known.extract(placeOf(*entity)).empty(); });
    return placed;
}

/// Whether `holds` is true of a cell that `after` has painted or erased, given its layer, place and
/// tile.
template <class Test>
bool anyPainted(const LevelVersion& before, const LevelVersion& after, Cell shift, Test holds) {
    const content::TileRows none;
    const Origins origins = matchEntries(before.layers(), after.layers()).origins;
    for (std::size_t layer = 0; layer < origins.size(); ++layer) {
        const content::TileRows& old = origins[layer] ? before.cells[*origins[layer]] : none;
        const content::TileRows& present = after.cells[layer];
        for (int y = 0; y < after.size.y && !(old.rows.empty() && present.rows.empty()); ++y) {
            for (int x = 0; x < after.size.x; ++x) {
                if (const Tile tile = present.at({x, y});
                    tile != old.at(Cell{x, y} - shift) &&
                    holds(after.layers()[layer], Cell{x, y}, tile)) {
                    return true;
                }
            }
        }
    }
    return false;
}

class Framer {
public:
    Framer(std::array<LevelVersion, 3> levels, const Json& tilesets)
        : levels_(std::move(levels)), size_(base().size), cellSize_(base().cellSize) {
        tilesets_ = LevelVersion{{{"tilesets", tilesets}}, {}, {}, {}}.tilesets();
        keptTilesets_ = std::ssize(tilesets_);
    }

    /// Whether the versions had to be rewritten.
    Result<bool> run() {
        for (const auto step : {&Framer::renumberTiles, &Framer::findShifts, &Framer::chooseFrame,
                                &Framer::checkCells, &Framer::checkEntities}) {
            if (const Status done = (this->*step)(); !done) {
                return done.error();
            }
        }
        if (!isRenumbered_ && !hasOwnFrame(inOurs) && !hasOwnFrame(inTheirs)) {
            return false;
        }
        for (std::size_t version = 0; version < levels_.size(); ++version) {
            LevelVersion& level = levels_[version];
            level.move(shift_ - shifts_[version], size_,
                       scalesEntities_ ? cellSize_ : level.cellSize);
        }
        return true;
    }

    std::array<Json, 3> take() {
        return {std::move(levels_[inBase].value), std::move(levels_[inOurs].value),
                std::move(levels_[inTheirs].value)};
    }

private:
    const LevelVersion& base() const { return levels_[inBase]; }

    bool hasOwnFrame(std::size_t side) const {
        return levels_[side].size != base().size || levels_[side].cellSize != base().cellSize;
    }

    bool placedAnything(std::size_t side) const {
        const auto pictures = [](const LevelVersion& level) {
            std::vector<Json> layers;
            std::ranges::copy_if(level.layers(), std::back_inserter(layers), [](const Json& layer) {
                return textOf(layer, "kind") == "image";
            });
            return layers;
        };
        return hasOwnFrame(side) || !placedEntities(base(), levels_[side]).empty() ||
               pictures(base()) != pictures(levels_[side]) ||
               anyPainted(base(), levels_[side], {}, [](const Json&, Cell, Tile) { return true; });
    }

    /// Tilesets that the merged level lacks get the numbers after its own.
    Status renumberTiles() {
        for (const LevelVersion& level : levels_) {
            isRenumbered_ = isRenumbered_ || level.tilesets() != base().tilesets();
            for (const std::string& id : level.tilesets()) {
                positionOrAdded(tilesets_, id);
            }
        }
        for (LevelVersion& level : levels_) {
            if (Status done = isRenumbered_ ? level.renumberTiles(tilesets_) : Done{}; !done) {
                return done;
            }
        }
        return Done{};
    }

    Status findShifts() {
        for (const std::size_t side : bothSides) {
            const auto shift = findShift(base(), levels_[side]);
            if (!shift && placedAnything(otherSide(side))) {
                return Error{"One side resized or moved the level, and it is not certain where in "
                             "it the other side's changes belong."};
            }
            shifts_[side] = shift.value_or(Cell());
        }
        return Done{};
    }

    Status chooseFrame() {
        for (const auto axis : {&Cell::x, &Cell::y}) {
            const auto extent = [&](std::size_t version) {
                return std::pair(levels_[version].size.*axis, shifts_[version].*axis);
            };
            const std::size_t resizer = extent(inOurs) != extent(inBase) ? inOurs : inTheirs;
            if (const auto other = extent(otherSide(resizer));
                other != extent(inBase) && other != extent(resizer)) {
                return Error{"Both sides resized the level, in different ways."};
            }
            std::tie(size_.*axis, shift_.*axis) = extent(resizer);
        }
        for (const std::size_t side : bothSides) {
            if (levels_[side].cellSize == base().cellSize) {
                continue;
            }
            if (cellSize_ != base().cellSize && cellSize_ != levels_[side].cellSize) {
                return Error{"Both sides changed the size of the level's tiles."};
            }
            cellSize_ = levels_[side].cellSize;
            scalesEntities_ =
                scalesEntities_ && entitiesKeptTheirCells(base(), levels_[side], shifts_[side]);
        }
        const auto layers = std::ranges::count_if(
            levels_[inOurs].layers(), [](const Json& layer) { return layer.contains("rows"); });
        return checkLevelSize(size_.x, size_.y, layers);
    }

    Status checkCells() {
        for (const std::size_t side : bothSides) {
            const Cell way = shift_ - shifts_[side];
            if (levels_[side].size != size_ &&
                anyPainted(base(), levels_[side], shifts_[side],
                           [&](const Json&, Cell cell, Tile tile) {
                               return tile && !CellBox{{}, size_}.holds(cell + way);
                           })) {
                return Error{
                    "One side painted in a part of the level that the other side cut off."};
            }
            if (std::ssize(tilesets_) > keptTilesets_ &&
                (tilesOfEntitiesGone(levels_[side]) > tilesOfEntitiesGone(base()) ||
                 anyPainted(base(), levels_[side], shifts_[side],
                            [&](const Json& layer, Cell, Tile tile) {
                                return isGone(tile) && textOf(layer, "kind") == "tiles";
                            }))) {
                return Error{"One side painted with a tileset that the other side removed."};
            }
        }
        return Done{};
    }

    bool isGone(Tile tile) const { return tile && tile.set() >= keptTilesets_; }

    std::ptrdiff_t tilesOfEntitiesGone(const LevelVersion& level) const {
        return std::ranges::count_if(level.entities(), [&](const Json* entity) {
            return isGone(Entity::of(JsonPtr(JsonPtr(), entity)).tile);
        });
    }

    Status checkEntities() {
        for (const std::size_t side : bothSides) {
            const LevelVersion& level = levels_[side];
            if (level.size == size_ && level.cellSize == cellSize_) {
                continue;
            }
            // After its own resize, all of a side's entities count as placed.
            for (const Json* entity : placedEntities(base(), level)) {
                if (!scalesEntities_ && level.cellSize != cellSize_) {
                    return Error{"One side changed the size of the tiles and left the entities "
                                 "where they were, and the other side placed entities."};
                }
                const auto along = [&](std::string_view axis, float cellSide) {
                    return static_cast<int>(std::clamp<double>(
                        std::floor(numberOf(*entity, axis) / cellSide), -1, limits::levelSide));
                };
                if (const Cell cell = {along("x", level.cellSize.x), along("y", level.cellSize.y)};
                    CellBox{{}, level.size}.holds(cell) &&
                    !CellBox{{}, size_}.holds(cell + shift_ - shifts_[side])) {
                    return Error{"One side placed an entity in a part of the level that the other "
                                 "side cut off."};
                }
            }
        }
        return Done{};
    }

    std::array<LevelVersion, 3> levels_;
    /// How far each version has moved the base's contents.
    std::array<Cell, 3> shifts_ = {};
    /// Of the merged level.
    Cell size_;
    Cell shift_;
    Vec2 cellSize_;
    std::vector<std::string> tilesets_;
    std::ptrdiff_t keptTilesets_ = 0;
    bool isRenumbered_ = false;
    bool scalesEntities_ = true;
};

bool changesFrame(const Versions& level, std::size_t side, std::string_view except = {}) {
    return std::ranges::any_of(frameFields, [&](std::string_view field) {
        const auto values = level.child(field).all();
        return field != except && !areEqual(values[inBase], values[side]);
    });
}

/// Whether the file alone says what the frame is, in every version.
bool isFrameKnown(const Versions& level, bool mayInherit) {
    const auto isInherited = [&](std::string_view field) {
        return std::ranges::count(level.child(field).all(), nullptr) != 0;
    };
    return std::ranges::none_of(
               frameFields,
               [&](std::string_view field) { return isUnknown(level.child(field).base); }) &&
           (!mayInherit ||
            (std::ranges::none_of(std::array{"width", "height", "tile_size"}, isInherited) &&
             (!isInherited("tilesets") || level.child("tilesets").all() == Versions().all())));
}

} // namespace

Result<std::array<Json, 3>> inOneFrame(const Versions& level, const Json& tilesets,
                                       bool mayInherit) {
    const auto asTheyAre = [&] {
        return std::array<Json, 3>{*level.base, *level.ours, *level.theirs};
    };
    if (!changesFrame(level, inOurs) || !changesFrame(level, inTheirs) ||
        !changesFrame({level.theirs, level.ours, nullptr}, inOurs)) {
        return asTheyAre();
    }
    const bool keepsFrame =
        !changesFrame(level, inOurs, "layers") && !changesFrame(level, inTheirs, "layers");
    if (!isFrameKnown(level, mayInherit)) {
        return keepsFrame ? Result<std::array<Json, 3>>(asTheyAre())
                          : Error{"Both sides changed the level, and its earlier size or tilesets "
                                  "are not known from its file."};
    }
    std::array<LevelVersion, 3> versions;
    for (std::size_t version = 0; version < versions.size(); ++version) {
        auto read = LevelVersion::read(*level.all()[version]);
        if (!read) {
            return keepsFrame ? Result<std::array<Json, 3>>(asTheyAre()) : read.error();
        }
        versions[version] = std::move(*read);
    }
    Framer framer(std::move(versions), tilesets);
    const Result<bool> isRewritten = framer.run();
    if (!isRewritten) {
        return isRewritten.error();
    }
    return *isRewritten ? framer.take() : asTheyAre();
}

} // namespace playbench::editor

#pragma once

#include "runtime/base/maths.h"
#include "runtime/content/content.h"

#include <algorithm>
#include <array>

namespace playbench::sim {

using content::Cell;

struct Area;

constexpr std::array<Cell, 4> fourWays = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// Which cells of a level are solid, while that is being worked out.
struct Solids {
    Solids(int columns, int rows, bool isSolid = false)
        : width(columns), height(rows),
          cells(static_cast<std::size_t>(columns) * rows, isSolid ? 1 : 0) {}

    bool holds(Cell cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < height;
    }
    std::size_t indexOf(Cell cell) const {
        return static_cast<std::size_t>(cell.y) * width + cell.x;
    }
    /// All that lies outside is.
    bool isSolid(Cell cell) const { return !holds(cell) || cells[indexOf(cell)] != 0; }
    void set(Cell cell, bool solid) { cells[indexOf(cell)] = solid ? 1 : 0; }

    void addWalls(const content::TileRows& walls);
    /// Adds the solid tiles of a layer that is drawn `shift` cells away. A tileset may be null.
    void addTiles(const content::TileRows& tiles,
                  const std::vector<const content::TilesetDef*>& tilesets, Vec2 shift,
                  bool areAllSolid);
    /// Adds the cells whose centres it covers and, where it is thinner than a cell, those that it
    /// runs through. It leaves no gap.
    void addArea(const Area& area, Vec2 cellSize);

    int width;
    int height;
    std::vector<std::uint8_t> cells;
};

/// What stops bodies, shots and sight. Towards walls a body is never wider than a cell, so that
/// whatever has a way there also fits through.
class Walls {
public:
    Walls() = default;
    Walls(const Solids& solids, Vec2 cellSize);

    /// Also a level that is all wall counts as open, because nothing could be played in it.
    bool isEmpty() const { return region_.empty(); }

    /// The cell under a position, or the nearest one of the level.
    Cell cellOf(Vec2 position) const {
        return {static_cast<int>(
                    std::clamp(position.x / cellSize_.x, 0.0F, static_cast<float>(width_ - 1))),
                static_cast<int>(
                    std::clamp(position.y / cellSize_.y, 0.0F, static_cast<float>(height_ - 1)))};
    }
    Vec2 centreOf(Cell cell) const {
        return {(static_cast<float>(cell.x) + 0.5F) * cellSize_.x,
                (static_cast<float>(cell.y) + 0.5F) * cellSize_.y};
    }

    /// Numbers the cells, with a solid border around them.
    int indexOf(Cell cell) const { return (cell.y + 1) * (width_ + 2) + cell.x + 1; }
    std::size_t indexCount() const { return region_.size(); }
    /// For a cell of the level or of its border.
    bool isSolid(Cell cell) const { return !isEmpty() && region_[indexOf(cell)] == 0; }

    /// Cells have the same region if one can walk between them. Walls have 0.
    int regionOf(Cell cell) const { return isEmpty() ? 1 : region_[indexOf(cell)]; }
    int regionAt(Vec2 position) const { return regionOf(cellOf(position)); }

    /// Where a body ends up that wants to go from an open spot to another. It slides along walls.
    Vec2 slide(Vec2 from, Vec2 to, float radius) const;
    /// The share of the way that lies before the first wall; 1 if there is none.
    float openShare(Vec2 from, Vec2 to) const;
    bool hides(Vec2 from, Vec2 to) const { return openShare(from, to) < 1; }
    /// Whether the way goes into a wall and out again. Unlike `hides`, it lets what is set into a
    /// wall, such as a door, be reached from the side that it faces.
    bool separates(Vec2 from, Vec2 to) const;
    /// The position if it is open, and otherwise the nearest open cell's centre. With a region,
    /// only that region counts as open.
    Vec2 nearestOpen(Vec2 position, int region = 0) const;

private:
    void findRegions();
    template <class Visit>
    void followWay(Vec2 from, Vec2 to, Visit visit) const;
    Vec2 pushedOut(Vec2 position, float radius) const;

    int width_ = 1;
    int height_ = 1;
    Vec2 cellSize_ = {1, 1};
    std::vector<int> region_;
};

/// The walls that a level's layers make.
Solids solidsOf(const content::Content& all, const content::LevelDef& level);
Vec2 cellSizeOf(const content::LevelDef& level);

} // namespace playbench::sim

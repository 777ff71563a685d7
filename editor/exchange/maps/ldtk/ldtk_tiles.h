#pragma once

#include "editor/levels/level.h"

#include <span>

namespace playbench::editor {

/// Packs tiles that may lie anywhere, and on top of each other, into layers that are grids. They
/// are drawn in the same order wherever they overlap.
class TileStack {
public:
    struct Plane {
        /// In pixels.
        Cell offset;
        double opacity = 1;
        content::TileRows tiles;
    };

    /// The sides are in pixels: of the level's cells, and of the tiles.
    TileStack(Cell size, int cellSide, int tileSide)
        : size_(size), cellSide_(cellSide), tileSide_(tileSide) {}

    /// `corner` is the tile's top left pixel.
    void add(Cell corner, Tile tile, double opacity);
    /// From the bottom up.
    const std::vector<Plane>& planes() const { return planes_; }

private:
    bool overlaps(const Plane& plane, Cell foot) const;

    Cell size_;
    int cellSide_;
    int tileSide_;
    std::vector<Plane> planes_;
};

/// Tells apart the layers that one of LDtk's became, which have one id and name so far. Each gets
/// the id and number of the one of `former` that it continues, or else a number that none had.
void nameStackedLayers(std::span<Json> layers, const std::vector<const Json*>& former);

} // namespace playbench::editor

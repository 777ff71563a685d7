#include "editor/exchange/maps/ldtk/ldtk_tiles.h"

#include <cmath>

namespace playbench::editor {

namespace {

int floorOf(int dividend, int divisor) {
    return static_cast<int>(std::floor(static_cast<double>(dividend) / divisor));
}

} // namespace

void TileStack::add(Cell corner, Tile tile, double opacity) {
    // A tile stands on the bottom of its cell, so this is the corner of a cell that would hold it.
    const Cell foot = {corner.x, corner.y + tileSide_ - cellSide_};
    const Cell cell = {std::clamp(floorOf(foot.x, cellSide_), 0, size_.x - 1),
                       std::clamp(floorOf(foot.y, cellSide_), 0, size_.y - 1)};
    const Cell offset = {foot.x - cell.x * cellSide_, foot.y - cell.y * cellSide_};
    Plane* lowest = nullptr;
    for (auto plane = planes_.rbegin(); plane != planes_.rend() && !overlaps(*plane, foot);
         ++plane) {
        lowest = plane->offset == offset && plane->opacity == opacity ? &*plane : lowest;
    }
    if (lowest == nullptr) {
        lowest = &planes_.emplace_back(
            Plane{offset, opacity, {std::vector(size_.y, content::TileRow(size_.x))}});
    }
    lowest->tiles.rows[cell.y][cell.x] = tile;
}

bool TileStack::overlaps(const Plane& plane, Cell foot) const {
    const Cell own = foot - plane.offset;
    const CellBox near = CellBox::spanning(
        {floorOf(own.x - tileSide_, cellSide_) + 1, floorOf(own.y - tileSide_, cellSide_) + 1},
        {floorOf(own.x + tileSide_ - 1, cellSide_), floorOf(own.y + tileSide_ - 1, cellSide_)});
    return std::ranges::any_of(near.within({{}, size_}).cells(),
                               [&](Cell cell) { return bool(plane.tiles.at(cell)); });
}

} // namespace playbench::editor

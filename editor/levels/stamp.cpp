#include "editor/levels/stamp.h"

#include <cstdlib>

namespace playbench::editor {

Tile turned(Tile tile, Turn turn) {
    if (!tile || turn != Turn::Clockwise) {
        return tile ? Tile{tile.bits ^ (turn == Turn::FlipX ? Tile::flipX : Tile::flipY)} : tile;
    }
    const auto has = [&](std::uint32_t flip) { return (tile.flips() & flip) != 0; };
    return Tile::of(tile.set(), tile.index(),
                    (has(Tile::flipY) ? 0 : Tile::flipX) | (has(Tile::flipX) ? Tile::flipY : 0) |
                        (has(Tile::flipDiagonal) ? 0 : Tile::flipDiagonal));
}

Stamp Stamp::from(const Level& level, const Layer& layer, CellBox box) {
    Stamp stamp{box.size(),
                {},
                layer.kind == Layer::Kind::Tiles ? level.tilesets : std::vector<std::string>()};
    for (const Cell cell : box.cells()) {
        stamp.tiles.push_back(layer.tiles.at(cell));
    }
    return stamp;
}

Tile Stamp::at(Cell cell) const {
    const auto wrapped = [](int position, int length) {
        return (position % length + length) % length;
    };
    return tiles[wrapped(cell.y, size.y) * size.x + wrapped(cell.x, size.x)];
}

Stamp Stamp::turned(Turn turn) const {
    Stamp result{turn == Turn::Clockwise ? Cell{size.y, size.x} : size, {}, tilesets};
    for (const Cell cell : CellBox{{}, result.size}.cells()) {
        const Cell source = turn == Turn::FlipX   ? Cell{size.x - 1 - cell.x, cell.y}
                            : turn == Turn::FlipY ? Cell{cell.x, size.y - 1 - cell.y}
                                                  : Cell{cell.y, size.y - 1 - cell.x};
        result.tiles.push_back(editor::turned(at(source), turn));
    }
    return result;
}

std::vector<Cell> cellsOfLine(Cell from, Cell to) {
    const std::int64_t across = std::abs(to.x - from.x);
    const std::int64_t down = std::abs(to.y - from.y);
    std::vector<Cell> cells = {from};
    for (Cell done; cells.back() != to;) {
        ++((2 * done.x + 1) * down <= (2 * done.y + 1) * across ? done.x : done.y);
        cells.push_back(from +
                        Cell{to.x < from.x ? -done.x : done.x, to.y < from.y ? -done.y : done.y});
    }
    return cells;
}

std::vector<Cell> cellsOfFrame(CellBox box) {
    std::vector<Cell> cells;
    for (int x = box.first.x; x < box.end.x; ++x) {
        cells.insert(cells.end(), {{x, box.first.y}, {x, box.end.y - 1}});
    }
    for (int y = box.first.y + 1; y < box.end.y - 1; ++y) {
        cells.insert(cells.end(), {{box.first.x, y}, {box.end.x - 1, y}});
    }
    return cells;
}

std::vector<Cell> cellsLike(const Layer& layer, CellBox bounds, Cell start) {
    sim::Solids taken(bounds.end.x, bounds.end.y);
    std::vector<Cell> cells;
    const auto visit = [&](Cell cell) {
        if (bounds.holds(cell) && !taken.isSolid(cell) &&
            layer.tiles.at(cell) == layer.tiles.at(start)) {
            taken.set(cell, true);
            cells.push_back(cell);
        }
    };
    visit(start);
    for (std::size_t next = 0; next < cells.size();) {
        const Cell from = cells[next++];
        for (const Cell way : sim::fourWays) {
            visit(from + way);
        }
    }
    return cells;
}

} // namespace playbench::editor

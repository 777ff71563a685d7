#pragma once

#include "editor/levels/level.h"

namespace playbench::editor {

enum class Turn : std::uint8_t { FlipX, FlipY, Clockwise };

/// How a tile is drawn after the turn.
Tile turned(Tile tile, Turn turn);

/// A block of tiles that can be put down in any level.
struct Stamp {
    Cell size = {1, 1};
    /// Row by row. Their sets are positions in `tilesets`.
    std::vector<Tile> tiles = {Tile()};
    std::vector<std::string> tilesets = {};

    /// The box must not be empty.
    static Stamp from(const Level& level, const Layer& layer, CellBox box);

    /// It repeats in every direction.
    Tile at(Cell cell) const;
    Stamp turned(Turn turn) const;
};

/// Without diagonal steps, so that a wall has no gaps to see through.
std::vector<Cell> cellsOfLine(Cell from, Cell to);
std::vector<Cell> cellsOfFrame(CellBox box);
/// The cells that hold the same as `start` and are connected to it.
std::vector<Cell> cellsLike(const Layer& layer, CellBox bounds, Cell start);

} // namespace playbench::editor

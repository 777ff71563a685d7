#pragma once

#include "runtime/base/result.h"

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// The cells of a level's layers, and the text that files hold them in.

namespace playbench::content {

/// A column and a row of a level, from its top left corner.
struct Cell {
    int x = 0;
    int y = 0;

    friend auto operator<=>(Cell, Cell) = default;
    friend Cell operator+(Cell left, Cell right) { return {left.x + right.x, left.y + right.y}; }
    friend Cell operator-(Cell left, Cell right) { return {left.x - right.x, left.y - right.y}; }
};

/// What one cell holds: nothing, or a tile of one of the level's tilesets, turned somehow.
struct Tile {
    /// The same bits as Tiled's. The diagonal flip, which swaps x and y, comes first.
    static constexpr std::uint32_t flipX = 1U << 31U;
    static constexpr std::uint32_t flipY = 1U << 30U;
    static constexpr std::uint32_t flipDiagonal = 1U << 29U;
    static constexpr std::uint32_t allFlips = flipX | flipY | flipDiagonal;
    static constexpr int mostSets = 256;
    static constexpr int mostInASet = 1'000'000;

    std::uint32_t bits = 0;

    static constexpr Tile of(int set, int index, std::uint32_t flips = 0) {
        return {flips | static_cast<std::uint32_t>(set) << 20U |
                static_cast<std::uint32_t>(index + 1)};
    }

    explicit operator bool() const { return bits != 0; }
    /// A position in the level's `tilesets`.
    int set() const { return static_cast<int>(bits >> 20U & 0xFFU); }
    int index() const { return static_cast<int>(bits & 0xFFFFFU) - 1; }
    std::uint32_t flips() const { return bits & allFlips; }

    friend auto operator<=>(Tile, Tile) = default;
};

/// What a collision layer holds where there is a wall.
constexpr Tile wallTile = Tile::of(0, 0);

using TileRow = std::vector<Tile>;

/// Rows may be short or missing, and the rest is then empty.
struct TileRows {
    std::vector<TileRow> rows;

    Tile at(Cell cell) const {
        const auto x = static_cast<std::size_t>(cell.x);
        const auto y = static_cast<std::size_t>(cell.y);
        return y < rows.size() && x < rows[y].size() ? rows[y][x] : Tile();
    }
};

struct WallRows : TileRows {};

enum class Notation : std::uint8_t {
    /// ". 4 4 1:12h": nothing, tile 4 twice, and tile 12 of the second tileset, mirrored.
    Tiles,
    /// "##..#"
    Walls,
};

/// A failure's message names the column.
Result<TileRow> parseRow(std::string_view text, Notation notation);
/// Filled up or cut to `width` cells.
std::string rowText(const TileRow& row, int width, Notation notation);

} // namespace playbench::content

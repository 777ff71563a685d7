#pragma once

#include "editor/levels/tile_draft.h"

#include <functional>

/// Terrains: sets of tiles from which a brush picks the edges and corners.

namespace playbench::editor {

/// The eight neighbours, clockwise from north. A tile's joins are a bit for each.
constexpr std::array<Cell, 8> compass = {
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

unsigned parseJoins(const std::string& text);
/// "e se s"
std::string joinsText(unsigned joins);

/// In the order in which its tiles first name them.
std::vector<std::string> terrainsOf(const content::TilesetDef& tileset);

/// The terrain's tile that suits a cell with these neighbours best.
int tileFor(const content::TilesetDef& tileset, const std::string& terrain, unsigned neighbours);

using TilesetFinder =
    std::function<std::shared_ptr<const content::TilesetDef>(const std::string& id)>;

/// Gives these cells and their neighbours, where they hold a terrain, the tiles that fit.
void fitTerrains(TileDraft& draft, const std::vector<Cell>& cells, const TilesetFinder& find);

} // namespace playbench::editor

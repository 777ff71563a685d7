#pragma once

#include "editor/exchange/maps/reimport/entry_matching.h"
#include "editor/exchange/maps/reimport/field_merge.h"
#include "editor/merge/record/level_version.h"

#include <functional>

/// Brings the versions of a level to one size, one size of cell and one numbering of tilesets, so
/// that they can be compared cell by cell. All of this throws BadMap.
namespace playbench::editor {

using LevelVersions = std::array<LevelVersion, 3>;

/// Empty unless its layers and entities are groups in lists, and its rows parse.
std::optional<LevelVersion> readLevelVersion(const Json& level);

/// Changes each tile of its tile layers and entities.
void changeTiles(LevelVersion& level, const std::function<Tile(Tile)>& change);

/// The rows of a layer that now holds `cells`. One that has not changed keeps its text.
Json rowsOfLayer(const Json& layer, const content::TileRows& cells, Cell size, bool isResized);

/// Returns the tilesets that the numbers then stand for: ours, and then the file's new ones.
std::vector<std::string> numberTilesetsAlike(LevelVersions& levels);

/// Afterwards all have the merged `size`, `cellSize` and origin.
void frameAlike(LevelVersions& levels, const std::vector<EntryMatch>& layers, FieldMerge& merge);

} // namespace playbench::editor

#pragma once

#include "editor/exchange/maps/reimport/map_job.h"

/// Tiles are numbered row by row, so a sheet that gets wider or narrower gives them other numbers.
namespace playbench::editor {

struct ColumnChange {
    int before = 0;
    int after = 0;

    /// A tile whose column is gone gets a number that no sheet has, which the checks report. That
    /// number holds its place, so it comes back with the column.
    int apply(int index) const;
};

/// By the tilesets' ids.
using ColumnChanges = std::map<std::string, ColumnChange>;

std::vector<std::string> tilesetsListedIn(const Json& level);

/// With the numbers that its tiles have after those changes. It stays as it is if it has errors.
Json withNewColumns(Json level, const ColumnChanges& changes);

/// Renumbers a tileset's `tiles`. Takes out those whose column is gone, and returns them.
Json renumberEntries(Json& tileset, ColumnChange change);

/// These renumber the baselines in a mark. `tilesets` are those that the level lists now.
void renumberLevelMark(ImportMark& mark, const std::vector<std::string>& tilesets,
                       const Project& project, const ColumnChanges& changes);
void renumberTilesetExtracts(ImportMark& mark, ColumnChange change);

/// Whether the image that the import brings has the tiles under their old numbers, in new places.
bool isRepacked(const MapJob& job, const RecordPtr& tileset, ColumnChange change);

/// Names the tiles of `level` that have lost their column, and keeps a copy of `old`.
void noteDroppedTiles(MapJob& job, const Record& old, const Json& level,
                      const ColumnChanges& changes);

} // namespace playbench::editor

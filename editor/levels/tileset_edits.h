#pragma once

#include "editor/project/editing/edits.h"
#include "runtime/content/tile_art.h"

namespace playbench::editor {

/// One past the highest number that is a tile. `sheet` is the measured image, if there is one.
int tileCountOf(const content::TilesetDef& tileset, const content::Image& sheet);

/// Sets fields of one tile; a null one is removed. A tile with nothing left to say loses its entry.
Edit changeTile(const Project& project, const RecordKey& tileset, int index, const Json& fields);

/// An empty name takes the tiles out of the terrain.
Edit renameTerrain(const Project& project, const RecordKey& tileset, const std::string& terrain,
                   const std::string& name);

/// A tileset of plain colours, for a project without art.
Edit createColors(const Project& project, int tileSize);

} // namespace playbench::editor

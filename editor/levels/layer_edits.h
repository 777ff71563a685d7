#pragma once

#include "editor/levels/level.h"
#include "editor/project/editing/edits.h"

/// Changes to a level as a whole. `level` must be the project's present one.

namespace playbench::editor {

/// An empty layer of the kind, at a position in the list.
Edit addLayer(const Project& project, const Level& level, const std::string& kind, int position);

/// Moves what the level holds by `shift`. Tiles that end up outside are cut off; entities stay.
Edit resizeLevel(const Project& project, const Level& level, Cell size, Cell shift);

/// Every row in full, so that painting a tile later changes one line.
Json rowsJson(const content::TileRows& tiles, Cell size, content::Notation notation);

} // namespace playbench::editor

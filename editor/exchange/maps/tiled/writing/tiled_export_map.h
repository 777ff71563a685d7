#pragma once

#include "editor/exchange/maps/tiled/writing/tiled_export_tilesets.h"

namespace playbench::editor {

/// All that Tiled can say about a level, as its JSON. `record` is the resolved one, and
/// `tilesets` holds the level's already. Numbers have no more digits than Tiled saves.
Json tiledMapOf(const Level& level, const Resolved& record, const Project& project,
                ExtractedTilesets& tilesets, TiledPropertyWriter properties);

} // namespace playbench::editor

#pragma once

#include "editor/exchange/maps/building/map_builder.h"

namespace playbench::editor {

/// Gives the builder what the map holds, as the level `id`. Throws BadMap.
void readTiledMap(MapBuilder& builder, const Json& map, const std::string& id);

/// The records that a map gives, with the paths of images as the map has them.
struct TiledRehearsal {
    Json level;
    /// One for each of the map's. The one that stands for walls is null.
    std::vector<Json> tilesets;
};

/// Reads a map as if it were in `file`, and imports nothing. Throws BadMap.
TiledRehearsal rehearseTiledImport(const Project& project, const std::filesystem::path& file,
                                   const Json& map);

} // namespace playbench::editor

#pragma once

#include "editor/project/project.h"

#include <filesystem>

namespace playbench::editor {

bool isTiledName(const std::filesystem::path& file);

/// Writes a level as a Tiled map, in XML if the name ends in .tmx and else in JSON. It names the
/// images in `folder`, the project's. Walls and plain colours need pictures in Tiled, and those are
/// written beside it.
Status extractTiledMap(const Project& project, const std::filesystem::path& folder,
                       const RecordKey& level, const std::filesystem::path& file);

} // namespace playbench::editor

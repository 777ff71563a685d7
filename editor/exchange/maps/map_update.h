#pragma once

#include "runtime/content/json.h"

/// Importing again. The file decides what it can express, and the rest of the old record stays:
/// names, notes, solid tiles, roles, the team's fields, and layers that were drawn in Playbench.

namespace playbench::editor {

Json updatedLevel(const Json& old, Json imported);
Json updatedTileset(const Json& old, Json imported);

/// How the ids of imported layers and entities start.
constexpr std::string_view tiledIdPrefix = "tiled_";
constexpr std::string_view ldtkIdPrefix = "ldtk_";

} // namespace playbench::editor

#pragma once

#include <string_view>

namespace playbench::editor {

/// How the ids of imported layers and entities start.
constexpr std::string_view tiledIdPrefix = "tiled_";
constexpr std::string_view ldtkIdPrefix = "ldtk_";

} // namespace playbench::editor

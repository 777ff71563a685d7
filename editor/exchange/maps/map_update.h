#pragma once

#include <string_view>

namespace playbench::editor {

/// How the ids of imported layers and entities start.
constexpr std::string_view tiledIdPrefix = "tiled_";
constexpr std::string_view ldtkIdPrefix = "ldtk_";

/// A layer or an entity that was extracted without an id comes back without one. In a baseline,
/// and until it is merged, it has Tiled's number for it in this field.
constexpr auto tiledNumberField = "$number";

} // namespace playbench::editor

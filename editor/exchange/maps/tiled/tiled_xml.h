#pragma once

#include "runtime/content/json.h"

#include <filesystem>

namespace playbench::editor {

/// A JSON file as it is, or one of Tiled's XML files as Tiled would have written it in JSON, so
/// that one reader serves both. Throws BadMap.
Json readMapFile(const std::filesystem::path& file);

/// For a file that a map names. A failure says which one it is.
Json readLinkedFile(const std::filesystem::path& file);

} // namespace playbench::editor

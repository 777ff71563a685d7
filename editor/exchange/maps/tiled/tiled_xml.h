#pragma once

#include "runtime/content/json.h"

#include <filesystem>

namespace playbench::editor {

/// A JSON file as it is, or one of Tiled's XML files as Tiled would have written it in JSON, so
/// that one reader serves both. Throws BadMap.
Json readMapFile(const std::filesystem::path& file);

/// For a file that a map names. A failure says which one it is. If it may be a bare JSON list,
/// that is put under `listKey`.
Json readLinkedFile(const std::filesystem::path& file, const char* listKey = nullptr);

/// The way back from readMapFile, for a map whose classes have `members` with types.
std::string tmxOf(const Json& map);

} // namespace playbench::editor

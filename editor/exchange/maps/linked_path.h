#pragma once

#include <filesystem>
#include <string>

namespace playbench::editor {

/// Where a path leads that is written in `file`. Windows and macOS do not mind its letter case, so
/// if nothing is there, it leads to the one file that fits in another. Throws BadMap if several do.
std::filesystem::path linkedPath(const std::filesystem::path& file, std::string path);

} // namespace playbench::editor

#pragma once

#include "editor/project/record.h"

#include <filesystem>

namespace playbench::editor::cli {

/// A SARIF 2.1.0 log. Its paths are relative to the git repository around the project or, if there
/// is none, to the project.
Json sarifOf(const std::vector<Diagnostic>& diagnostics, const std::filesystem::path& project);

} // namespace playbench::editor::cli

#pragma once

#include "editor/project/record.h"

#include <nlohmann/json.hpp>

#include <filesystem>

namespace playbench::editor::cli {

struct Sarif {
    /// In SARIF 2.1.0.
    Json log;
    /// Says which results the log leaves out; empty if none.
    std::string omission;
};

/// Paths are relative to the git repository around the project or, if there is none, to the
/// project. Past GitHub's limits, the least severe results are left out.
Sarif sarifOf(std::vector<Diagnostic> diagnostics, const std::filesystem::path& project);

} // namespace playbench::editor::cli

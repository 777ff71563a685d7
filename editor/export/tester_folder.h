#pragma once

#include "editor/export/export.h"

namespace playbench::editor {

/// Writes the bundle, a copy of the program `player`, a script that starts it, and a note for the
/// tester. The folder must be new, empty or from an earlier call, whose recordings stay.
Result<ExportSummary> exportForTester(const Analysis& analysis, const std::filesystem::path& folder,
                                      const std::filesystem::path& player);

} // namespace playbench::editor

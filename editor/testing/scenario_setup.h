#pragma once

#include "editor/project/editing/edits.h"
#include "runtime/replay/playthrough.h"

namespace playbench::editor {

/// Between a scenario's fields and a run.

Result<sim::RunSetup> setupOf(const content::Content& all, const content::ScenarioDef& scenario);

/// A new scenario that plays the run's input and cheats up to its present moment, and expects about
/// what is so then. Live edits are left out, because it runs on the project's content.
Edit captureScenario(const Project& project, const replay::Playthrough& run);

} // namespace playbench::editor

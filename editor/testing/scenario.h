#pragma once

#include "editor/checks/analysis.h"
#include "runtime/replay/coverage.h"
#include "runtime/replay/recording.h"

#include <atomic>

namespace playbench::editor {

/// Regression tests: a scenario is a set-up, a bot or recorded input, and what is expected of the
/// run.

struct ScenarioResult {
    std::string id;
    std::string name;
    /// Empty if it passed.
    std::string failure = {};
    /// The tick at which it failed or ended.
    int tick = 0;
    /// What it took to run.
    double seconds = 0;
    /// Of a failure in play, with a note at that moment. Otherwise null.
    std::shared_ptr<const replay::Recording> recording = {};
    replay::Coverage coverage = {};
};

/// What scenarios need of a project. It does not refer to it, so they can run in the background.
struct ScenarioSuite {
    content::ContentPtr content;
    std::vector<content::ResolvedRecord> scenarios;
};

/// Fails while the project has errors.
Result<ScenarioSuite> suiteOf(const Analysis& analysis);

ScenarioResult runScenario(const content::ContentPtr& all, const content::ResolvedRecord& scenario,
                           const std::atomic_bool* isCancelled = nullptr);

} // namespace playbench::editor

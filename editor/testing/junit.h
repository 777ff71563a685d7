#pragma once

#include "editor/testing/scenario.h"

namespace playbench::editor {

/// One `testcase` of a JUnit file.
struct JunitCase {
    ScenarioResult result;
    /// Lines that follow the failure in its body.
    std::string details = {};
};

std::string junitOf(const std::string& project, const std::vector<JunitCase>& cases);

} // namespace playbench::editor

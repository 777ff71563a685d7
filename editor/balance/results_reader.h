#pragma once

#include "runtime/base/result.h"
#include "runtime/content/json.h"

#include <functional>

namespace playbench::editor {

/// Reads a file of results a piece at a time, so that its size does not matter. Each object in its
/// list `runs` goes to `takeRun`. It returns the rest of the file, with a 0 in the place of each,
/// or null if the file is not JSON.
Result<JsonPtr> readRunByRun(const std::string& file,
                             const std::function<void(const Json&)>& takeRun);

} // namespace playbench::editor

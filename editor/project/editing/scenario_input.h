#pragma once

#include "editor/project/project.h"
#include "runtime/script/script.h"

#include <functional>

namespace playbench::editor {

/// Lets `rename` change the id or the objective of each record that a cheat names in the recorded
/// input of a scenario.
std::vector<Patch> renameInCheats(const Project& project,
                                  const std::function<void(script::Mention&)>& rename);

} // namespace playbench::editor

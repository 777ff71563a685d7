#pragma once

#include "editor/checks/inspection.h"

namespace playbench::editor {

/// The waves, from 1, at which the inspected record can be in play. Empty if nothing uses it.
std::set<int> wavesInUse(Inspection& record);

} // namespace playbench::editor

#pragma once

#include "editor/checks/inspection.h"

namespace playbench::editor {

/// The waves, from 1, at which the inspected record can be in play. Empty if nothing uses it.
std::set<int> wavesInUse(Inspection& record);

/// For a field in one of a shop's brackets, the waves at which that bracket holds; else all.
std::set<int> withinBracket(const Inspection& record, const std::string& pointer,
                            std::set<int> waves);

} // namespace playbench::editor

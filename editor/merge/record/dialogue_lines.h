#pragma once

#include "editor/merge/record/entries.h"

namespace playbench::editor {

/// The three versions of a dialogue's lines, with each jump written as the merged lines need it.
/// Marks the lines that a side has started to jump to. Fails if a jump has no certain target, or a
/// new line would be reached or left in another way than on its own side.
Result<std::array<Json, 3>> withMergedJumps(const Versions& lines, Pairing& pairing);

} // namespace playbench::editor

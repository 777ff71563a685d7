#pragma once

#include "editor/merge/merge.h"

namespace playbench::editor {

/// A merge knows an entry without an id only by what it holds, and so loses sight of a wave whose
/// every cell has changed. A file that has as many rows as before knows it by its number.
///
/// Merges the waves that both sides changed or added in these records, and puts the results into
/// `base` and `theirs` as changes that only the file made.
void mergeNumberedRows(const std::vector<RecordKey>& keys, Project& base, const Project& ours,
                       Project& theirs, const Chooser& choose);

} // namespace playbench::editor

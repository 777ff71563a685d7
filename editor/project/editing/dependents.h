#pragma once

#include "editor/project/editing/edits.h"

/// Parts of a record are named from elsewhere: a line by jumps, an objective by scripts, a spawn
/// point by exits, a text by its translations, a tileset by its position. These functions add to an
/// edit of `project` whatever keeps those dependents meaning what they did. A failure passes
/// through.
namespace playbench::editor {

/// For each entry that a list had: its position now, or nothing if it was deleted.
using EntryPositions = std::vector<std::optional<std::size_t>>;

/// After entries of one list were inserted, moved, deleted or renamed.
Edit followListEdit(const Project& project, Edit edit, const Location& list,
                    const EntryPositions& positions);

/// After these fields got other values. Ids, spawn points' names and tile sizes have dependents.
Edit followValues(const Project& project, Edit edit, const std::vector<Location>& fields);

/// After these fields or list entries were removed.
Edit followRemovals(const Project& project, Edit edit, const std::vector<Location>& places);

} // namespace playbench::editor

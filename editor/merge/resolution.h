#pragma once

#include "editor/project/conflict_notes.h"
#include "editor/project/editing/edits.h"

/// Settles the conflicts that a merge has left in a project.
namespace playbench::editor {

enum class Choice : std::uint8_t { Ours, Theirs, Present };

struct Decision {
    NotedConflict conflict;
    Choice choice = Choice::Present;
};

/// The decisions must be in the order in which conflictsIn found them in this project.
Edit resolveConflicts(const Project& project, const std::vector<Decision>& decisions);

} // namespace playbench::editor

#pragma once

#include "editor/merge/record/merge_policy.h"
#include "editor/project/project.h"

/// Joins two sides' changes to a common base. What cannot be joined with certainty is a conflict.
namespace playbench::editor {

/// Any of the three may be null. Empty if the value is gone.
std::optional<Json> mergeValues(const Json* base, const Json* ours, const Json* theirs,
                                const Chooser& choose, const RecordKind& kind = {});

/// The patches that bring `theirs`, which were made to an earlier version, into `ours`. A file that
/// cannot be edited by field on both sides is one conflict, with its texts as the values.
std::vector<Patch> mergeChanges(const Project& ours, const std::vector<Patch>& theirs,
                                const Chooser& choose);

/// As mergeChanges, and what names an entry of another record stays with that entry.
std::vector<Patch> mergeProjects(const Project& base, const Project& ours, const Project& theirs,
                                 const Chooser& choose);

} // namespace playbench::editor

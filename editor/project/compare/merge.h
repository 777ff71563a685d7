#pragma once

#include "editor/project/project.h"

#include <functional>

/// Joins two sides' changes to a common base, field by field and entry by entry.
namespace playbench::editor {

/// A place that the two sides changed in different ways. A null value is one that is not there.
struct Conflict {
    /// The record is known only to mergeChanges. A position in a list is that on our side.
    Location place;
    JsonPtr base;
    JsonPtr ours;
    JsonPtr theirs;
};

enum class Side : std::uint8_t { Ours, Theirs };

/// Is asked about each conflict, in the same order for the same values.
using Chooser = std::function<Side(const Conflict&)>;

/// Any of the three may be null. Empty if the value is gone.
std::optional<Json> mergeValues(const Json* base, const Json* ours, const Json* theirs,
                                const Chooser& choose);

/// The patches that bring `theirs`, which were made to an earlier version, into `ours`. A file that
/// cannot be edited by field on both sides is one conflict, with its texts as the values.
std::vector<Patch> mergeChanges(const Project& ours, const std::vector<Patch>& theirs,
                                const Chooser& choose);

} // namespace playbench::editor

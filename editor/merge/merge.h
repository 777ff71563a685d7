#pragma once

#include "editor/project/project.h"

#include <functional>

/// Joins two sides' changes to a common base. What cannot be joined with certainty is a conflict.
namespace playbench::editor {

/// A place that the two sides changed in different ways. A null value is one that is not there.
struct Conflict {
    /// The record is not known to mergeValues. A position in a list is that on our side.
    Location place;
    JsonPtr base;
    JsonPtr ours;
    JsonPtr theirs;
    /// A sentence, where the values alone do not show what is wrong.
    std::string reason = {};
};

/// `Undecided` keeps our value, and leaves a note of the conflict in the record.
enum class Side : std::uint8_t { Ours, Theirs, Undecided };

/// Is asked about each conflict, in the same order for the same values.
using Chooser = std::function<Side(const Conflict&)>;

/// What is known about the record that is merged.
struct RecordKind {
    std::string type = {};
    const schema::Node* schema = nullptr;
};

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

#pragma once

#include "editor/project/conflict_notes.h"

#include <functional>

/// What the caller of a merge decides.
namespace playbench::editor {

/// `Undecided` keeps our value, and leaves a note of the conflict in the record.
enum class Side : std::uint8_t { Ours, Theirs, Undecided };

/// Is asked about each conflict, in the same order for the same values.
using Chooser = std::function<Side(const Conflict&)>;

/// What is known about the record that is merged.
struct RecordKind {
    std::string type = {};
    const schema::Node* schema = nullptr;
};

} // namespace playbench::editor

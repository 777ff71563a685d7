#pragma once

#include "editor/project/project.h"

namespace playbench::editor {

/// A change to one value of a record. Unlike a Patch, it costs nothing for the rest of the record.
struct Splice {
    std::string pointer;
    /// A null `before` inserts a list entry or adds a field, and a null `after` removes it.
    JsonPtr before;
    JsonPtr after;
};

/// One step of undo, for records that are too large to copy at every move of the mouse.
struct SpliceSet {
    std::string label;
    RecordKey key;
    std::vector<Splice> splices = {};

    SpliceSet inverted() const;
    /// Adds what was done next. A value that is replaced again and again keeps one splice.
    void append(const std::vector<Splice>& later);
};

JsonPtr sharedJson(Json value);

/// The splices must have been made for the project's present version of the record.
Patch patchFor(const Project& project, const SpliceSet& changes);

} // namespace playbench::editor

#pragma once

#include "editor/project/project.h"

namespace playbench::editor {

/// A record with `extends` and `multiply` applied and the defaults filled in.
struct Resolved {
    /// Null if the record does not parse. It keeps its own editor-only fields.
    JsonPtr value;
    /// The record, then what it extends, and so on.
    std::vector<RecordPtr> chain;
    /// What stood in the way. Their pointers are into the record's own file.
    std::vector<Diagnostic> faults;
};

/// Groups of fields merge with what they extend; lists and maps replace it.
Resolved resolve(const Project& project, const RecordPtr& record);

/// What the record takes from the one that it extends, without defaults; empty if from none.
Json inheritedBy(const Project& project, const RecordPtr& record);

/// The record with all that it inherits written out, and without `extends` and `multiply`.
Json standingAlone(const Project& project, const RecordPtr& record);

struct Origin {
    RecordPtr record;
    std::string pointer;
};

/// The file and field that supplied a resolved value, or the `multiply` entry that scaled it.
Origin originOf(const Resolved& resolved, const std::string& pointer);

/// "wobble.rate" gives "/wobble/rate". A JSON Pointer stays as it is.
std::string pointerOfPath(std::string_view path);

/// The way back. A pointer stays one if a key in it holds a dot.
std::string pathOfPointer(std::string_view pointer);

} // namespace playbench::editor

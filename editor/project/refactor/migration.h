#pragma once

#include "editor/project/editing/edits.h"
#include "editor/project/refactor/type_outline.h"

namespace playbench::editor {

struct Migration {
    /// The schema first, then the records that change with it.
    ChangeSet changes;
    /// Values that do not fit their field's new kind. They are kept, and the checks report them.
    std::vector<Location> misfits;
};

/// Makes or changes a type. In its records, renamed fields move, removed ones go, values are
/// converted to a new kind, and a field that becomes required gets a starting value.
Result<Migration> changeType(const Project& project, const TypeOutline& outline);

/// Deletes a team's type with all its records.
Edit deleteType(const Project& project, const std::string& type);

} // namespace playbench::editor

#pragma once

#include "editor/project/editing/edits.h"
#include "runtime/content/content.h"

namespace playbench::editor {

/// Writes a row for each wave that the table's rules make, up to its last. The rows play as the
/// rules did. An endless mode needs the rules kept, for the waves after that. `all` is the
/// project's content.
Edit rowsFromRules(const Project& project, const content::Content& all, const std::string& table,
                   bool keepsRules);

} // namespace playbench::editor

#pragma once

#include "editor/project/cells/columns.h"

namespace playbench::editor {

class Project;

/// What the note on a field's column says: what it means, what it takes, and what a blank does.
std::string columnHelp(const Project& project, const Column& column);

} // namespace playbench::editor

#pragma once

#include "editor/project/editing/edits.h"

namespace playbench::editor {

/// The change set that carries out a quick fix.
Edit editOf(const Project& project, const Fix& fix);

} // namespace playbench::editor

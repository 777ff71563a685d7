#pragma once

#include "editor/project/edits.h"

namespace playbench::editor {

/// The change set that carries out a quick fix.
Edit editOf(const Project& project, const Fix& fix);

} // namespace playbench::editor

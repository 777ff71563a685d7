#pragma once

#include "editor/project/text/outline.h"

namespace playbench::editor {

/// Why the outlined text is not JSON, in a designer's words: the code, message and position.
Diagnostic explainSyntaxError(const Outline& outline);

} // namespace playbench::editor

#pragma once

#include "editor/project/editing/edits.h"
#include "runtime/content/content.h"

namespace playbench::editor {

/// Makes an ordinary level, named after the generator and the seed, from one of its floors. `all`
/// is the project's content.
Edit freezeFloor(const Project& project, const content::Content& all, const std::string& generator,
                 std::uint64_t seed);

} // namespace playbench::editor

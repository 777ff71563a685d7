#pragma once

#include "editor/project/project.h"

namespace playbench::editor {

/// The ids, keys and authored values that hold `text`, whatever its case, up to `most` of them.
/// A file that does not parse is searched as text.
std::vector<Location> searchProject(const Project& project, const std::string& text,
                                    std::size_t most);

} // namespace playbench::editor

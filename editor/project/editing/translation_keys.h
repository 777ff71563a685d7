#pragma once

#include "editor/project/project.h"

namespace playbench::editor {

/// Lets translations follow records and entries that have got other ids. `moves` maps the starts
/// of keys, and the longest that fits counts. An empty start deletes the translations. Leftovers
/// under a key that another moves to are deleted too.
std::vector<Patch> moveStrings(const Project& project,
                               const std::map<std::string, std::string>& moves);

} // namespace playbench::editor

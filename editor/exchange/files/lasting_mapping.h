#pragma once

#include "editor/exchange/files/import.h"

namespace playbench::editor {

/// The mapping as it should be saved. A table that is found without its range goes by its title or
/// its type instead, so that the mapping still takes all of it when it has grown or moved.
Mapping lastingMapping(const Project& project, const ImportFile& file, Mapping mapping);

} // namespace playbench::editor

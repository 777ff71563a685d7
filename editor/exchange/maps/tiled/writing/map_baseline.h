#pragma once

#include "editor/project/import_mark.h"
#include "editor/project/project.h"

#include <filesystem>

namespace playbench::editor {

/// What importing an extracted map would give, as text for the map to carry. With it, a later
/// import can tell what was changed in Tiled from what was changed in Playbench.
Result<std::string> baselineOfExtract(const Project& project, const std::filesystem::path& folder,
                                      const RecordKey& level, const std::filesystem::path& file,
                                      const Json& map);

} // namespace playbench::editor

#pragma once

#include "editor/project/project.h"

#include <filesystem>

namespace playbench::editor {

/// To be called before `subject` is extracted to `file`. If that is a map with something that the
/// project lacks, this keeps a copy in `folder`, the project's, and returns a warning that says so.
Result<std::vector<Diagnostic>> keepReplacedMap(const Project& project,
                                                const std::filesystem::path& folder,
                                                const RecordKey& subject,
                                                const std::filesystem::path& file);

} // namespace playbench::editor

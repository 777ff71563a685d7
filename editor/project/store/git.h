#pragma once

#include "editor/project/project.h"
#include "runtime/base/result.h"

#include <filesystem>

/// What Playbench asks of the git program.
namespace playbench::editor {

/// The project in `folder` as a revision of its repository holds it, without assets.
Result<Project> loadRevision(const std::filesystem::path& folder, const std::string& revision);

/// Tells the repository around `folder` which command the attribute merge=playbench means.
Status registerMergeDriver(const std::filesystem::path& folder, const std::string& command);

} // namespace playbench::editor

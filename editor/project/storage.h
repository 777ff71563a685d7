#pragma once

#include "editor/project/project.h"
#include "runtime/base/result.h"

#include <filesystem>

/// A project's folder.
namespace playbench::editor {

constexpr int projectFormat = 1;

/// The folder that `path` means: itself, or the one around a project.json.
std::filesystem::path projectFolder(const std::filesystem::path& path);

/// Broken content loads, with faults. Fails only if there is no project, it is past a limit, or
/// a newer version wrote it.
Result<Project> loadProject(const std::filesystem::path& path);

/// Writes the records in which `project` differs from `saved`, and brings `saved` up to what the
/// folder holds, also when it fails halfway.
Status saveProject(const std::filesystem::path& folder, const Project& project, Project& saved);

/// The files that saving would replace although someone else has changed them since `saved`.
std::vector<std::string> changedOnDisk(const std::filesystem::path& folder, const Project& project,
                                       const Project& saved);

} // namespace playbench::editor

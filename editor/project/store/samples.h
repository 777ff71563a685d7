#pragma once

#include "editor/project/project.h"
#include "editor/project/store/transaction.h"
#include "runtime/base/result.h"

#include <filesystem>

/// The sample projects that come with the programs, and new projects made from them.
namespace playbench::editor {

struct Sample {
    std::string id;
    std::string name;
    /// The description of its default mode.
    std::string description;
};

constexpr std::string_view defaultSample = "survivors";

/// ../share/playbench/sample_content, seen from the running program.
std::filesystem::path samplesFolder();

std::vector<Sample> listSamples();

/// The files of a sample under the folder's name and a new id, with its assets and the files for
/// VS Code and git. Fails if the folder holds visible files.
Result<std::vector<FileChange>> planNewProject(const std::filesystem::path& folder,
                                               std::string_view sample);

Status createProject(const std::filesystem::path& folder, std::string_view sample);

} // namespace playbench::editor

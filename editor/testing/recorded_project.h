#pragma once

#include "runtime/save/recording_file.h"

#include <filesystem>

namespace playbench::editor {

/// Writes a recording's content and assets as a project in a folder below `parent`, and returns
/// that. The same content gives the same folder, unless its files were edited: those are kept.
Result<std::filesystem::path> unpackProject(const save::RecordingFile& file,
                                            const std::filesystem::path& parent);

} // namespace playbench::editor

#pragma once

#include "editor/project/record.h"

#include <filesystem>

/// Names under which Windows cannot store a file, so that git fails to check the project out there.
namespace playbench::editor {

constexpr auto unportableNameCode = "unportable-name";

/// Why Windows cannot store a file or folder of this name, as a sentence; empty if it can.
std::string whyWindowsRefuses(const std::string& name);

/// The warning about a record that is to get this key, if it deserves one.
std::vector<Diagnostic> unportableRecord(const RecordKey& key);

/// The warnings about files that are no records: all in the project's assets/ and mappings/.
std::vector<Diagnostic> unportableFiles(const std::filesystem::path& project);

} // namespace playbench::editor

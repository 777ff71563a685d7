#pragma once

#include "editor/project/record.h"
#include "runtime/base/result.h"

#include <functional>

namespace playbench::editor {

/// Which files of a project are records, before any is read.
struct Listing {
    std::vector<RecordKey> keys = {RecordKey::project()};
    /// About files that look as if they were meant to be records.
    std::vector<Diagnostic> faults;
};

/// The names in a folder of the project, such as "" or "enemies".
using FolderReader = std::function<Result<std::vector<std::string>>(const std::string& folder)>;

Result<Listing> listProject(const FolderReader& namesIn);

Error tooManyRecords();

/// Stands for a listed file whose bytes cannot be had.
RecordPtr unreadableRecord(const RecordKey& key, const Error& cause);

} // namespace playbench::editor

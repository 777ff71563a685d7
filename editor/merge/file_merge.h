#pragma once

#include "editor/merge/merge.h"
#include "runtime/base/result.h"

#include <filesystem>

namespace playbench::editor {

struct FilesToMerge {
    std::filesystem::path base;
    std::filesystem::path ours;
    std::filesystem::path theirs;
    /// Where the record lives, if that is known. git hands a driver temporary files.
    std::filesystem::path place;
};

/// The text of three versions of a record's file, merged. An empty base is a record that both
/// sides made. Keys are in the order of the schema or, if none is found, of the files.
Result<std::string> mergeFiles(const FilesToMerge& files, const Chooser& choose);

/// Both sides' whole texts between git's conflict markers, for files that cannot be merged.
Result<std::string> markedVersions(const FilesToMerge& files);

} // namespace playbench::editor

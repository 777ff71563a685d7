#pragma once

#include "editor/merge/merge.h"

/// Scripts, translation keys and `multiply` name entries of lists, often by position and often in
/// another file. A merge that goes file by file does not see when the other side has moved them.
namespace playbench::editor {

struct MergedProjects {
    const Project& base;
    const Project& ours;
    const Project& theirs;
};

/// The patches to `merged` that make each such name mean the entry that it meant to the side that
/// wrote it. Where that entry is gone or not certain, it is a conflict.
std::vector<Patch> followEntries(const MergedProjects& sides, const Project& merged,
                                 const Chooser& choose);

/// The other records whose entries this one names.
std::vector<RecordKey> recordsWithNamedEntries(const Project& project, const Record& record);

/// The pointer into `after` to what `pointer` leads to in `before`, by the likeliest reading. It
/// ends before the first entry that is gone.
std::string followPointer(const Json& before, const Json& after, const std::string& pointer);

} // namespace playbench::editor

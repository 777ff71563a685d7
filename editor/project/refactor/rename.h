#pragma once

#include "editor/project/editing/edits.h"
#include "editor/project/resolved_project.h"

/// Edits that follow a record's id into everything that names it: fields, map keys and scripts.
namespace playbench::editor {

Edit renameRecord(const ResolvedProject& project, const RecordKey& key, const std::string& id);

/// Deletes records of one type. With a replacement, what named them names that instead: in a map
/// that has both, their numbers add up. Without, the references stay and are reported.
Edit deleteRecords(const ResolvedProject& project, const std::vector<RecordKey>& keys,
                   const std::string& replacement = {});

/// The places that name the record, each in the file that supplies it.
std::vector<Location> usesOf(const ResolvedProject& project, const RecordKey& key);

/// As one step, whatever names them.
Edit deleteAll(const Project& project, const std::vector<RecordKey>& keys,
               const std::string& label);

} // namespace playbench::editor

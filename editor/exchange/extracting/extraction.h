#pragma once

#include "editor/exchange/links/linked_import.h"

#include <functional>

namespace playbench::editor {

struct Extraction {
    /// How many records the file holds.
    std::size_t records = 0;
    /// What a workbook has left out, or where a map that was replaced is kept.
    std::vector<Diagnostic> warnings = {};
};

/// Writes the subjects to `paths.file`, whose extension picks the format. Only a workbook takes
/// several. If the file is linked, `storeLinks` is to keep the changes to its links.
Result<Extraction> extractToFile(const Project& project, const LinkPaths& paths,
                                 const std::vector<RecordKey>& subjects,
                                 const std::function<Status(const ChangeSet&)>& storeLinks);

} // namespace playbench::editor

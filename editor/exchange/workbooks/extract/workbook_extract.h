#pragma once

#include "editor/project/project.h"
#include "runtime/base/result.h"

namespace playbench::editor {

/// Whether the name ends in .xlsx or .ods.
bool isExtractedAsWorkbook(const std::string& name);

/// Every type that has records, in the order in which the editor lists them.
std::vector<RecordKey> typesWithRecords(const Project& project);

struct ExtractedWorkbook {
    std::string bytes;
    /// Name the columns that are left out, because a cell could not hold one of their values.
    std::vector<Diagnostic> warnings = {};
    std::size_t records = 0;
};

/// A sheet for each type among the subjects, which are types, records, "strings" or the strings of
/// a language. The name's extension picks XLSX or ODS.
Result<ExtractedWorkbook> extractWorkbook(const Project& project,
                                          const std::vector<RecordKey>& subjects,
                                          const std::string& name);

} // namespace playbench::editor

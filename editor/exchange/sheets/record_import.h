#pragma once

#include "editor/exchange/sheets/matching.h"

namespace playbench::editor {

/// One record after its rows of a sheet have been written into it.
struct ImportedRecord {
    Patch patch;
    std::vector<Diagnostic> diagnostics = {};
    /// Blank cells that left a value as it was.
    std::size_t blanksKept = 0;
    /// The row and the column that last wrote to each pointer. The record itself has its first row.
    std::map<std::string, std::pair<int, std::size_t>> sources = {};
    /// As in `ImportPlan::filled`.
    std::vector<std::string> filled = {};
};

/// `rows` are indices into the sheet's: one, or one for each entry.
ImportedRecord importRecord(const Matching& matching, const Sheet& sheet, const Mapping& mapping,
                            const RecordKey& key, const std::vector<std::size_t>& rows);

/// Adds an error for each mistake that the record has in `after` and did not have before, except
/// for references to records that do not exist.
void checkImported(const Project& before, const Project& after, const Sheet& sheet,
                   ImportedRecord& imported);

} // namespace playbench::editor

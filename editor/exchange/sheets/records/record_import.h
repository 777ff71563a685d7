#pragma once

#include "editor/exchange/sheets/records/record_ids.h"

namespace playbench::editor {

/// One record after its rows of a sheet have been written into it.
struct ImportedRecord {
    Patch patch;
    std::vector<Diagnostic> diagnostics = {};
    /// Blank cells that left a value as it was.
    std::size_t blanksKept = 0;
    /// Fields that a cell with a group or a list left as they were.
    std::size_t fieldsKept = 0;
    /// The row and the column that last wrote to each pointer. The record itself has its first row.
    std::map<std::string, std::pair<int, std::size_t>> sources = {};
    /// As in `ImportPlan::filled`.
    std::vector<std::string> filled = {};
};

/// Writes the rows of one sheet into records. Several threads may use it at once.
class RecordImporter {
public:
    RecordImporter(const Matching& matching, const Sheet& sheet, const CellReader& cells,
                   const Mapping& mapping);

    ImportedRecord import(const std::string& type, const RecordRows& record) const;

private:
    class RowWriter;

    const Matching& matching_;
    const Sheet& sheet_;
    const CellReader& cells_;
    const Mapping& mapping_;
    /// The columns that hold fields, in the order in which they are written.
    std::vector<std::size_t> order_;
};

/// Adds an error for each mistake that the record has in `after` and did not have before, except
/// for references to records that do not exist.
void checkImported(const Project& before, const Project& after, const Sheet& sheet,
                   ImportedRecord& imported);

} // namespace playbench::editor

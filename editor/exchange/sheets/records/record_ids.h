#pragma once

#include "editor/exchange/sheets/records/cell_reader.h"

namespace playbench::editor {

/// The rows that make one record: one, or one for each entry.
struct RecordRows {
    std::string id;
    /// Indices into the sheet's.
    std::vector<std::size_t> rows;
};

/// Finds each row's record. An id that a record has, in whatever case, is that record's. A row
/// without an id goes to the record that has its name, and otherwise gets an id that is made from
/// it. A repeated id gets a suffix. Importing the same sheet again gives the same records.
std::vector<RecordRows> recordsOfRows(const Matching& matching, const Sheet& sheet,
                                      const CellReader& cells, const RecordKey& subject,
                                      std::vector<Diagnostic>& diagnostics);

} // namespace playbench::editor

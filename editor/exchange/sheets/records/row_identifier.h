#pragma once

#include "editor/exchange/sheets/records/record_ids.h"

namespace playbench::editor {

/// Empty if the cell gives none.
std::string idInCell(const Json& cell);

/// `recordsOfRows` for a sheet in which each row is a whole record, and a column gives the ids.
std::vector<RecordRows> identifyRows(const Matching& matching, const Sheet& sheet,
                                     const std::string& type, std::vector<Diagnostic>& diagnostics);

} // namespace playbench::editor

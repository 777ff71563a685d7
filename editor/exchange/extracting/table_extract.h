#pragma once

#include "editor/exchange/sheets/grid.h"
#include "editor/project/project.h"

namespace playbench::editor {

/// The records of a type, or with an id the one record, as a header and rows. It holds what the
/// files hold: a blank cell is a field that is inherited or left to its default.
Result<Grid> extractGrid(const Project& project, const RecordKey& subject);

/// The bytes of a file that import reads back. The name's extension picks XLSX, ODS, CSV, TSV, JSON
/// or JSON Lines. Fails if a workbook could not hold it all.
Result<std::string> extractFile(const Project& project, const RecordKey& subject,
                                const std::string& name);

} // namespace playbench::editor

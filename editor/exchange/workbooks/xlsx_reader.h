#pragma once

#include "editor/exchange/sheets/worksheet.h"
#include "editor/exchange/workbooks/package.h"

namespace playbench::editor {

/// Reads SpreadsheetML (ECMA-376), transitional or strict. Chart and macro sheets are left out.
Result<std::vector<Worksheet>> readXlsx(Package& package);

} // namespace playbench::editor

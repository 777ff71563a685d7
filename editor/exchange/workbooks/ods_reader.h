#pragma once

#include "editor/exchange/sheets/worksheet.h"
#include "editor/exchange/workbooks/package.h"

namespace playbench::editor {

/// Reads an OpenDocument spreadsheet.
Result<std::vector<Worksheet>> readOds(Package& package);

} // namespace playbench::editor

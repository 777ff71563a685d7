#pragma once

#include "editor/exchange/progress.h"
#include "editor/exchange/sheets/worksheet.h"

namespace playbench::editor {

/// Whether the name's extension is that of a spreadsheet program's own file.
bool isWorkbookName(const std::string& name);

/// The sheets of an XLSX or ODS file, in the order of their tabs. There is at least one. A sheet
/// and each of its rows end with their last value.
Result<std::vector<Worksheet>> readWorkbook(const std::string& bytes,
                                            const Progress& progress = {});

} // namespace playbench::editor

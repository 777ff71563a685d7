#pragma once

#include "editor/exchange/sheets/sheet.h"

namespace playbench::editor {

/// `readSheet` for a table that is a worksheet. A failure's message lacks the file's name.
Result<Sheet> readWorksheet(const Table& table, const Mapping& mapping, const IsKnown& isKnown,
                            const IsRecord& isRecord, const Progress& progress);

} // namespace playbench::editor

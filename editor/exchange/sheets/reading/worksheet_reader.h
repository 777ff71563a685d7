#pragma once

#include "editor/exchange/progress.h"
#include "editor/exchange/sheets/sheet.h"

namespace playbench::editor {

/// The header and records of the table, or of the mapping's range in it.
Result<Sheet> readSheet(const Table& table, const Mapping& mapping, const IsKnown& isKnown,
                        const IsRecord& isRecord = {}, const Progress& progress = {});

} // namespace playbench::editor

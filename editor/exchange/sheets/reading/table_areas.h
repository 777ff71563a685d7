#pragma once

#include "editor/exchange/sheets/worksheet.h"

namespace playbench::editor {

/// One of several tables in a worksheet.
struct TableArea {
    /// The text above its header; empty if there is none.
    std::string title;
    /// From its header on.
    CellRange range;
};

/// Empty unless the worksheet holds more than one.
std::vector<TableArea> findTables(const Worksheet& worksheet);

} // namespace playbench::editor

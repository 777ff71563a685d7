#pragma once

#include "editor/exchange/sheets/grid.h"

namespace playbench::editor {

/// TSV has no one rule for quotes. Spreadsheets quote as in CSV, and most other programs and people
/// do not quote at all. So quotes enclose a cell only where they are well formed, take in no whole
/// rows, and the rest of the file does not show that its writer never quotes.
Result<Grid> parseTabbed(std::string_view text, Padding padding, std::vector<CellDoubt>* doubts);

} // namespace playbench::editor

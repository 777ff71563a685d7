#pragma once

#include "editor/exchange/sheets/reading/lines.h"
#include "editor/exchange/sheets/sheet.h"

namespace playbench::editor {

enum class RecordsLie : std::uint8_t { InRows, PerhapsInColumns, InColumns };

/// Records are columns if the fields' names go down the first column. Without fields to compare
/// them with, it is the values that tell: a row of names that repeats the ids, or rows that are all
/// numbers among rows that are all text.
RecordsLie orientationOf(const Grid& grid, std::size_t headerRow, const IsKnown& isKnown);

} // namespace playbench::editor

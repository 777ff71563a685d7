#pragma once

#include "editor/exchange/sheets/reading/lines.h"
#include "editor/exchange/sheets/sheet.h"

namespace playbench::editor {

/// The lines that name a table's columns. There are several where a cell heads a group of them.
struct TableHeader {
    std::size_t first = 0;
    std::size_t last = 0;
    /// One for each column, such as "name" or "wobble.rate".
    Cells names = {};
    /// "wobble" for that second one, and empty for a name that is one cell's.
    Cells groups = {};
};

/// How many different fields the cells name.
std::size_t fieldsNamedIn(Line line, const IsKnown& isKnown);

/// The first line that names most fields or, if none does, the first that is about as full as any.
/// The grid has a filled cell.
std::size_t findHeaderLine(const Grid& grid, const IsKnown& isKnown);

/// The header that this line is, or is a part of.
TableHeader headerAround(const Lines& lines, std::size_t line, const IsKnown& isKnown);

} // namespace playbench::editor

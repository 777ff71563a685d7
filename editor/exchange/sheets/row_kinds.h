#pragma once

#include "editor/exchange/sheets/grid.h"

#include <functional>

/// Tells a sheet's header and its records from the rows that people put around them. The cells
/// are trimmed.
namespace playbench::editor {

using Cells = Grid::value_type;

std::size_t filledIn(const Cells& row);
/// The number of cells up to the last filled one.
std::size_t reachOf(const Cells& row);
std::size_t numbersIn(const Cells& row);

/// The first row that names most fields or, if none does, the first that is about as full as any.
/// The grid has a filled cell. `isKnown` tells whether a text names a field.
std::size_t findHeader(const Grid& grid, const std::function<bool(const std::string&)>& isKnown);

/// Why a filled row below the header holds no record; empty if it may.
std::string reasonToSkip(const Grid& grid, std::size_t header, std::size_t row,
                         bool isAboveAllRecords);

} // namespace playbench::editor

#pragma once

#include "editor/exchange/sheets/worksheet.h"

#include <QRegularExpression>

#include <span>

namespace playbench::editor {

using Cells = Grid::value_type;
using Line = std::span<const std::string>;

/// A part of a worksheet, with its cells trimmed. Everything in it counts from its own corner. Its
/// lines are the worksheet's rows or, once it is transposed, its columns.
struct Lines {
    Grid cells;
    std::vector<std::vector<CellKind>> kinds = {};
    std::vector<CellRange> merged = {};
    /// Where it lies in the worksheet.
    CellRange range = {};
    bool isTransposed = false;

    /// As the worksheet counts it, from 1.
    int numberOf(std::size_t line) const {
        return static_cast<int>((isTransposed ? range.left : range.top) + line) + 1;
    }
};

/// The range may reach past the last cell.
Lines linesIn(const Worksheet& worksheet, const CellRange& range);
constexpr CellRange wholeWorksheet = {0, 0, CellRange::endless, CellRange::endless};

/// Fails if that would make too many cells.
Result<Lines> transposed(Lines lines);

/// Blank past the line's end.
const std::string& cellAt(Line line, std::size_t column);

std::size_t filledIn(Line line);
/// The number of blank cells before the first filled one.
std::size_t indentOf(Line line);
/// The number of cells up to the last filled one.
std::size_t reachOf(Line line);

/// With either decimal mark.
std::optional<double> numberAt(Line line, std::size_t column);
std::size_t numbersIn(Line line);

/// The first cell that says "id".
std::optional<std::size_t> idColumnIn(Line line);

/// Matches all of a cell, in any case.
QRegularExpression wholeCell(const QString& pattern);
/// False for a long cell, which is no label.
bool cellIs(const QRegularExpression& pattern, const std::string& cell);

/// Whether its first filled cell has a comment mark.
bool startsAsComment(Line line);

} // namespace playbench::editor

#pragma once

#include "editor/exchange/sheets/grid.h"

#include <optional>

namespace playbench::editor {

/// What a workbook says that a cell holds, and so how its text in the grid is written.
enum class CellKind : std::uint8_t {
    /// Exactly as it is stored, with its spaces. A blank cell is an empty text.
    Text,
    /// With a point and no grouping, such as "1234.5", in at most 15 significant digits.
    Number,
    /// A number that is shown as a percentage. 12.5% is "0.125".
    Percentage,
    /// "TRUE" or "FALSE".
    Boolean,
    /// A date, a time or both, in ISO 8601: "2024-01-02", "01:30:00" or "2024-01-02T01:30:00".
    Date,
    /// Such as "#REF!".
    Error,
    /// A formula whose result the file does not store. The text is the formula.
    Uncalculated,
};

/// A rectangle of cells. Rows and columns count from 0, and the last ones are included.
struct CellRange {
    std::size_t top = 0;
    std::size_t left = 0;
    std::size_t bottom = 0;
    std::size_t right = 0;

    /// Of a text such as "B2:D9". "B2:D" and "B:D" have no last row.
    static std::optional<CellRange> parse(const std::string& text);
    std::string name() const;

    /// The `bottom` of a range that has no last row.
    static constexpr std::size_t endless = SIZE_MAX;

    friend bool operator==(const CellRange&, const CellRange&) = default;
};

/// One sheet of a workbook, or a CSV or TSV file, before anything in it is interpreted.
struct Worksheet {
    /// On its tab; empty for CSV and TSV.
    std::string name = {};
    bool isHidden = false;
    /// From A1. Rows may differ in length.
    Grid cells = {};
    /// In the shape of `cells`; empty for CSV and TSV, whose cells are as someone typed them.
    std::vector<std::vector<CellKind>> kinds = {};
    /// Only the first cell of each has the value.
    std::vector<CellRange> merged = {};
    /// 0 in a workbook.
    char delimiter = 0;
    /// The whole of a CSV or TSV file.
    std::string text = {};
    /// About quotes in a TSV file.
    std::vector<CellDoubt> doubts = {};
};

/// Where a table's parts lie in its worksheet. Lines count from 0. They are rows or, if it is
/// transposed, columns.
struct TableReading {
    CellRange range = {};
    /// Whether each record is a column.
    bool isTransposed = false;
    /// More than one where a merged cell heads a group of fields.
    std::vector<std::size_t> headerLines = {};
    /// Titles, comments, units and totals.
    std::vector<std::size_t> skippedLines = {};
    /// If it is transposed: the rows of titles and comments, which run across its lines.
    std::vector<std::size_t> skippedRows = {};
};

} // namespace playbench::editor

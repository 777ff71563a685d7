#pragma once

#include "editor/exchange/sheets/mapping.h"
#include "editor/exchange/sheets/worksheet.h"
#include "editor/project/record.h"

#include <nlohmann/json.hpp>

#include <functional>

namespace playbench::editor {

/// A table without its title, comments and blank rows. One whose records were columns has been
/// turned, so that they are rows here.
struct Sheet {
    struct Row {
        /// As a spreadsheet shows it; in JSON, the position in the list, from 1.
        int number = 0;
        /// One for each header. Null is blank. Those of a worksheet are text.
        std::vector<Json> cells;
        /// In a workbook, one for each cell.
        std::vector<CellKind> kinds = {};
        /// The columns in which a merged cell reaches down into this row.
        std::vector<std::size_t> mergedDown = {};

        CellKind kindOf(std::size_t column) const {
            return column < kinds.size() ? kinds[column] : CellKind::Text;
        }
    };

    /// Of the file, without its folder.
    std::string name;
    /// An empty one is a column without a name.
    std::vector<std::string> headers = {};
    int headerRow = 1;
    std::vector<Row> rows = {};
    /// 0 for JSON and workbooks, whose cells have types of their own.
    char delimiter = 0;
    /// What was left out, and why.
    std::vector<Diagnostic> notes = {};
    bool isWorkbook = false;
    /// The name on a worksheet's tab.
    std::string tab = {};
    TableReading reading = {};
    /// Whether its values suggest that the records are columns, though it was read by rows.
    bool mayBeTransposed = false;
    /// For each column, the group whose name its header starts with, if a cell above gave it that.
    std::vector<std::string> groups = {};
    /// The row of units below the header, if there is one.
    std::vector<std::string> units = {};

    bool isJson() const { return delimiter == 0 && !isWorkbook; }
    bool isBlank(std::size_t column) const;
    std::optional<std::size_t> firstFilledColumn() const;
    /// Where a cell of the table lies in the worksheet.
    Position positionOf(int row, std::size_t column) const;
    /// "row 5" or, if the records were columns, "column E".
    std::string nameOfRow(int row) const;
    /// "column C" or, if the records were columns, "row 3".
    std::string nameOfColumn(std::size_t column) const;
    /// A column without a name goes by its letter.
    std::string nameOf(std::size_t column) const;

    /// Its message starts with the cell's name, and its position is the row and the column.
    Diagnostic about(int row, std::size_t column, Severity severity, const std::string& code,
                     const std::string& message) const;
    /// That a row holds no record.
    Diagnostic leftOut(int row, Severity severity, const std::string& reason) const;
};

/// For a name such as "row 5" at the start of a sentence.
std::string withCapital(std::string text);

/// Why a cell has no value, if it holds an error or a formula without its result; else empty.
std::string unusableCell(const std::string& text, CellKind kind);

/// A worksheet, or a list of a JSON file.
struct Table {
    /// Without its folder.
    std::string file;
    /// Empty if the file has no names for its tables.
    std::string name = {};
    /// Null for JSON.
    std::shared_ptr<const Worksheet> worksheet = {};
    /// Only for JSON, where nothing is left to interpret.
    std::shared_ptr<const Sheet> entries = {};
};

/// Tells whether a text names a field, which helps to find the header.
using IsKnown = std::function<bool(const std::string&)>;

/// Tells whether a text is the id of a record, whose row is then no row of units or totals.
using IsRecord = std::function<bool(const std::string&)>;

/// A CSV or TSV file. Of the mapping, only the encoding and the delimiter count.
Result<Worksheet> readDelimited(const std::string& name, const std::string& bytes,
                                const Mapping& mapping);

} // namespace playbench::editor

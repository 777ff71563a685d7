#pragma once

#include "editor/exchange/workbooks/stored_cell.h"

namespace playbench::editor {

/// The size of a sheet in Excel and LibreOffice.
constexpr std::size_t mostWorksheetRows = 1'048'576;
constexpr std::size_t mostWorksheetColumns = 16'384;

/// Gathers a workbook's sheets, and refuses what is past a limit before it takes the memory. Blank
/// cells and rows after the last value take none.
class WorkbookBuilder {
public:
    Status startSheet(const std::string& name, bool isHidden);
    /// Gives every cell of the range the value.
    Status fill(const CellRange& range, const StoredCell& cell);
    Status merge(const CellRange& range);
    /// Has an import that reads the cell warn about it.
    Status doubt(std::size_t row, std::size_t column, const std::string& message);
    /// Cuts merged ranges to the part of the sheet that is in use, and blanks what they cover.
    Status endSheet();

    /// Counts a text that is kept beside the cells towards the limits.
    Status reserveText(std::size_t bytes);

    /// "Cell B2 of the sheet 'Enemies'"
    std::string placeOf(std::size_t row, std::size_t column) const;

    std::vector<Worksheet> take() { return std::move(sheets_); }

private:
    Status checkRoom() const;

    std::vector<Worksheet> sheets_;
    std::size_t cells_ = 0;
    std::size_t textBytes_ = 0;
    std::size_t mergedCells_ = 0;
};

} // namespace playbench::editor

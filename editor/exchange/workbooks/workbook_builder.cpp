#include "editor/exchange/workbooks/workbook_builder.h"

#include "runtime/base/limits.h"
#include "runtime/base/wording.h"

#include <algorithm>

namespace playbench::editor {
namespace {

constexpr std::size_t mostWorksheets = 4096;
constexpr std::size_t mostWorkbookTextBytes = 256 * limits::mebibyte;
/// A row takes about as much memory as this many cells.
constexpr std::size_t weightOfARow = 2;

std::size_t areaOf(const CellRange& range) {
    return (range.bottom - range.top + 1) * (range.right - range.left + 1);
}

void blankCovered(Worksheet& sheet, const CellRange& range) {
    for (std::size_t row = range.top; row <= range.bottom; ++row) {
        const std::size_t end = std::min(range.right + 1, sheet.cells[row].size());
        for (std::size_t column = range.left + (row == range.top ? 1 : 0); column < end; ++column) {
            sheet.cells[row][column].clear();
            sheet.kinds[row][column] = CellKind::Text;
        }
    }
}

} // namespace

Status WorkbookBuilder::startSheet(const std::string& name, bool isHidden) {
    if (sheets_.size() == mostWorksheets) {
        return Error{"It has more than the limit of 4,096 sheets."};
    }
    sheets_.push_back({.name = name, .isHidden = isHidden});
    return reserveText(name.size());
}

Status WorkbookBuilder::fill(const CellRange& range, const StoredCell& cell) {
    if (cell.text.empty()) {
        return Done{};
    }
    Worksheet& sheet = sheets_.back();
    if (range.bottom >= mostWorksheetRows || range.right >= mostWorksheetColumns) {
        return Error{"The sheet " + inQuotes(sheet.name) +
                     " has a value past the limit of 1,048,576 rows and 16,384 columns."};
    }
    const std::size_t height = std::max(sheet.cells.size(), range.bottom + 1);
    cells_ += (height - sheet.cells.size()) * weightOfARow;
    for (std::size_t row = range.top; row <= range.bottom; ++row) {
        const std::size_t width = row < sheet.cells.size() ? sheet.cells[row].size() : 0;
        cells_ += std::max(width, range.right + 1) - width;
    }
    textBytes_ += areaOf(range) * cell.text.size();
    if (const Status room = checkRoom(); !room) {
        return Error{placeOf(range.top, range.left) + ": " + room.error().message};
    }
    sheet.cells.resize(height);
    sheet.kinds.resize(height);
    for (std::size_t row = range.top; row <= range.bottom; ++row) {
        std::vector<std::string>& texts = sheet.cells[row];
        if (texts.empty() && row > 0) {
            texts.reserve(sheet.cells[row - 1].size());
        }
        texts.resize(std::max(texts.size(), range.right + 1));
        sheet.kinds[row].resize(texts.size());
        for (std::size_t column = range.left; column <= range.right; ++column) {
            texts[column] = cell.text;
            sheet.kinds[row][column] = cell.kind;
        }
    }
    return Done{};
}

Status WorkbookBuilder::merge(const CellRange& range) {
    ++cells_;
    sheets_.back().merged.push_back(range);
    return checkRoom();
}

Status WorkbookBuilder::doubt(std::size_t row, std::size_t column, const std::string& message) {
    sheets_.back().doubts.push_back({row, column, message});
    return reserveText(message.size());
}

Status WorkbookBuilder::endSheet() {
    Worksheet& sheet = sheets_.back();
    std::size_t width = 0;
    for (const auto& row : sheet.cells) {
        width = std::max(width, row.size());
    }
    for (CellRange range : std::exchange(sheet.merged, {})) {
        if (range.top >= sheet.cells.size() || range.left >= width) {
            continue;
        }
        range.bottom = std::min(range.bottom, sheet.cells.size() - 1);
        range.right = std::min(range.right, width - 1);
        mergedCells_ += areaOf(range);
        if (mergedCells_ > mostSheetCells) {
            return Error{"It has more than the limit of 20 million merged cells."};
        }
        blankCovered(sheet, range);
        const auto& row = sheet.cells[range.top];
        if (areaOf(range) > 1 && range.left < row.size() && !row[range.left].empty()) {
            sheet.merged.push_back(range);
        }
    }
    return Done{};
}

Status WorkbookBuilder::reserveText(std::size_t bytes) {
    textBytes_ += bytes + sizeof(std::string);
    return checkRoom();
}

std::string WorkbookBuilder::placeOf(std::size_t row, std::size_t column) const {
    return "Cell " + columnName(column) + std::to_string(row + 1) + " of the sheet " +
           inQuotes(sheets_.back().name);
}

Status WorkbookBuilder::checkRoom() const {
    if (cells_ > mostSheetCells) {
        return Error{"The workbook has more than the limit of 20 million cells, counting the "
                     "blank ones to the left of a value."};
    }
    if (textBytes_ > mostWorkbookTextBytes) {
        return Error{"The workbook has more than the limit of 256 MiB of text."};
    }
    return Done{};
}

} // namespace playbench::editor

#include "editor/exchange/sheets/reading/lines.h"

#include "editor/project/cells/cell_text.h"

#include <algorithm>

namespace playbench::editor {
namespace {

bool isFilled(const std::string& cell) {
    return !cell.empty();
}

template <class Cell>
std::span<const Cell> partWithin(const std::vector<Cell>& row, const CellRange& range) {
    return row.size() <= range.left
               ? std::span<const Cell>()
               : std::span(row).subspan(range.left,
                                        std::min(row.size() - 1, range.right) - range.left + 1);
}

template <class Cell>
std::vector<std::vector<Cell>> columnsAsRows(std::vector<std::vector<Cell>> rows) {
    std::vector<std::vector<Cell>> columns;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        columns.resize(std::max(columns.size(), rows[row].size()));
        for (std::size_t column = 0; column < rows[row].size(); ++column) {
            columns[column].resize(row);
            columns[column].push_back(std::move(rows[row][column]));
        }
    }
    return columns;
}

} // namespace

Lines linesIn(const Worksheet& worksheet, const CellRange& range) {
    Lines lines = {.cells = {}, .range = range};
    std::size_t width = 1;
    for (std::size_t row = range.top; row < worksheet.cells.size() && row <= range.bottom; ++row) {
        const Line part = partWithin(worksheet.cells[row], range);
        std::ranges::transform(part, lines.cells.emplace_back(part.size()).begin(), trimmed);
        width = std::max(width, reachOf(lines.cells.back()));
        if (row < worksheet.kinds.size()) {
            const auto kinds = partWithin(worksheet.kinds[row], range);
            lines.kinds.emplace_back(kinds.begin(), kinds.end());
        }
    }
    while (!lines.cells.empty() && reachOf(lines.cells.back()) == 0) {
        lines.cells.pop_back();
    }
    lines.range.bottom = range.top + std::max<std::size_t>(lines.cells.size(), 1) - 1;
    lines.range.right = range.left + width - 1;
    const CellRange& used = lines.range;
    for (const CellRange& merged : worksheet.merged) {
        if (merged.top >= used.top && merged.top <= used.bottom && merged.left >= used.left &&
            merged.left <= used.right) {
            lines.merged.push_back({merged.top - used.top, merged.left - used.left,
                                    std::min(merged.bottom, used.bottom) - used.top,
                                    std::min(merged.right, used.right) - used.left});
        }
    }
    return lines;
}

Result<Lines> transposed(Lines lines) {
    const CellRange& range = lines.range;
    if (lines.cells.size() * (range.right - range.left + 1) > mostSheetCells) {
        return Error{"It has more than the limit of 20 million cells."};
    }
    lines.kinds.resize(std::min(lines.kinds.size(), lines.cells.size()));
    for (std::size_t row = 0; row < lines.cells.size(); ++row) {
        lines.cells[row].resize(reachOf(lines.cells[row]));
        if (row < lines.kinds.size()) {
            lines.kinds[row].resize(lines.cells[row].size());
        }
    }
    lines.cells = columnsAsRows(std::move(lines.cells));
    lines.kinds = columnsAsRows(std::move(lines.kinds));
    for (CellRange& merged : lines.merged) {
        merged = {merged.left, merged.top, std::min(merged.right, lines.cells.size() - 1),
                  merged.bottom};
    }
    std::erase_if(lines.merged,
                  [&](const CellRange& merged) { return merged.top >= lines.cells.size(); });
    lines.isTransposed = !lines.isTransposed;
    return lines;
}

const std::string& cellAt(Line line, std::size_t column) {
    static const std::string blank;
    return column < line.size() ? line[column] : blank;
}

std::size_t filledIn(Line line) {
    return std::ranges::count_if(line, isFilled);
}

std::size_t indentOf(Line line) {
    return std::ranges::find_if(line, isFilled) - line.begin();
}

std::size_t reachOf(Line line) {
    return std::ranges::find_if(line.rbegin(), line.rend(), isFilled).base() - line.begin();
}

std::optional<double> numberAt(Line line, std::size_t column) {
    const NumberReadings readings = readingsOf(cellAt(line, column));
    return readings.withPoint ? readings.withPoint : readings.withComma;
}

std::size_t numbersIn(Line line) {
    return std::ranges::count_if(line, [&](const std::string& cell) {
        return numberAt(line, &cell - line.data()).has_value();
    });
}

std::optional<std::size_t> idColumnIn(Line line) {
    constexpr std::size_t longest = 6;
    const auto found = std::ranges::find_if(line, [](const std::string& cell) {
        return cell.size() <= longest && cell.find_first_of("dD") != std::string::npos &&
               cell.find_first_of("iI") != std::string::npos && folded(cell) == "id";
    });
    return found != line.end() ? std::optional<std::size_t>(found - line.begin()) : std::nullopt;
}

QRegularExpression wholeCell(const QString& pattern) {
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern),
                              QRegularExpression::CaseInsensitiveOption |
                                  QRegularExpression::UseUnicodePropertiesOption);
}

bool cellIs(const QRegularExpression& pattern, const std::string& cell) {
    constexpr std::size_t longest = 80;
    return cell.size() <= longest && pattern.match(QString::fromStdString(cell)).hasMatch();
}

bool startsAsComment(Line line) {
    return hasCommentMark(cellAt(line, indentOf(line)));
}

} // namespace playbench::editor

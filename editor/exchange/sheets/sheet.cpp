#include "editor/exchange/sheets/sheet.h"

#include "editor/exchange/sheets/row_kinds.h"
#include "editor/project/cells/cell_text.h"
#include "runtime/base/wording.h"

#include <algorithm>

namespace playbench::editor {
namespace {

/// Takes Excel's "sep=;" line off the text.
Result<char> delimiterOf(std::string& text, const std::string& name, const Mapping& mapping) {
    static const std::map<std::string, char> names = {
        {"comma", ','}, {"semicolon", ';'}, {"tab", '\t'}, {"\\t", '\t'}};
    constexpr std::string_view announcement = "sep=";
    std::string wish = mapping.delimiter;
    if (text.starts_with(announcement) && text.find_first_of("\r\n") == announcement.size() + 1) {
        wish = wish.empty() ? text.substr(announcement.size(), 1) : wish;
        text.erase(0, announcement.size() + 1);
    }
    if (wish.empty()) {
        const bool isTabbed =
            lowerCase(name).ends_with(".tsv") && text.find('\t') != std::string::npos;
        return isTabbed ? '\t' : likeliestDelimiter(text);
    }
    if (wish.size() != 1 && !names.contains(wish)) {
        return Error{"--delimiter must be comma, semicolon, tab or one character, not " +
                         inQuotes(wish) + ".",
                     Fault::Usage};
    }
    return wish.size() == 1 ? wish.front() : names.at(wish);
}

Status addRows(Sheet& sheet, const Grid& grid, const Mapping& mapping) {
    const Cells& header = sheet.headers;
    for (int number = 1; number <= std::ssize(grid); ++number) {
        const Cells& row = grid[number - 1];
        if (number == sheet.headerRow || filledIn(row) == 0) {
            continue;
        }
        const bool isToldToSkip = number - sheet.headerRow <= mapping.skipRows;
        const std::string reason = number < sheet.headerRow ? "above the header"
                                   : isToldToSkip           ? "as asked"
                                                  : reasonToSkip(grid, sheet.headerRow - 1,
                                                                 number - 1, sheet.rows.empty());
        if (!reason.empty()) {
            sheet.notes.push_back(
                {"skipped-row",
                 Severity::Advice,
                 "Row " + std::to_string(number) + " is left out: " + reason + ".",
                 {},
                 sheet.name,
                 "",
                 false,
                 {number, 1}});
            continue;
        }
        if (reachOf(row) > header.size()) {
            return Error{
                "Cell " + columnName(reachOf(row) - 1) + std::to_string(number) +
                " is past the last column of the header in row " + std::to_string(sheet.headerRow) +
                ". Quote a cell that holds the delimiter, or name the header with --header-row."};
        }
        Sheet::Row& added =
            sheet.rows.emplace_back(Sheet::Row{number, std::vector<Json>(header.size())});
        for (std::size_t column = 0; column < reachOf(row); ++column) {
            added.cells[column] = row[column].empty() ? Json() : Json(row[column]);
        }
        if (sheet.rows.size() > limits::records ||
            sheet.rows.size() * header.size() > mostSheetCells) {
            return Error{"It has more than the limit of 200,000 rows or 20 million cells."};
        }
    }
    return Done{};
}

/// Gives the cells their spaces back. Spreadsheets save those without quotes. A file whose header
/// is padded was typed as "a, b", and there only spaces inside quotes belong to the text.
void restorePadding(Sheet& sheet, const std::string& text) {
    const std::size_t header = sheet.headerRow - 1;
    auto grid = parseGrid(text, sheet.delimiter, Padding::Kept);
    if (!grid || grid->size() <= header || (*grid)[header] != sheet.headers) {
        grid = parseGrid(text, sheet.delimiter);
    }
    for (Sheet::Row& row : sheet.rows) {
        const std::size_t index = row.number - 1;
        const Cells written = index < grid->size() ? (*grid)[index] : Cells();
        for (std::size_t column = 0; column < std::min(written.size(), row.cells.size());
             ++column) {
            if (row.cells[column] == trimmed(written[column])) {
                row.cells[column] = written[column];
            }
        }
    }
}

Result<Sheet> readWorksheet(const std::string& name, const Worksheet& worksheet,
                            const Mapping& mapping, const IsKnown& isKnown, Padding padding) {
    auto grid = std::optional(worksheet.cells);
    for (Cells& row : *grid) {
        std::ranges::transform(row, row.begin(), trimmed);
    }
    if (std::ranges::none_of(*grid, filledIn)) {
        return Error{"It is empty."};
    }
    const std::size_t header =
        mapping.headerRow > 0 ? mapping.headerRow - 1 : findHeader(*grid, isKnown);
    if (header >= grid->size() || filledIn((*grid)[header]) == 0) {
        return Error{"Row " + std::to_string(header + 1) +
                     " is blank, so it cannot be the header."};
    }
    const Cells& names = (*grid)[header];
    if (mapping.headerRow <= 0 && numbersIn(names) * 3 >= filledIn(names)) {
        return Error{"Row " + std::to_string(header + 1) +
                     " holds numbers, so it does not look like a header. Add a row "
                     "that names the columns, or name it with --header-row."};
    }
    Sheet sheet = {name, names, static_cast<int>(header) + 1, {}, worksheet.delimiter};
    const Status added = addRows(sheet, *grid, mapping);
    if (added && padding == Padding::Kept) {
        restorePadding(sheet, worksheet.text);
    }
    return added ? Result<Sheet>(std::move(sheet)) : added.error();
}

} // namespace

std::string Sheet::nameOf(std::size_t column) const {
    return headers[column].empty() ? "column " + columnName(column) : headers[column];
}

Diagnostic Sheet::about(int row, std::size_t column, Severity severity, const std::string& code,
                        const std::string& message) const {
    const std::string header = column < headers.size() ? headers[column] : "";
    std::string place = "Cell " + columnName(column) + std::to_string(row) +
                        (header.empty() ? "" : " (" + header + ")");
    if (row == headerRow) {
        place = "Column " + (header.empty() ? columnName(column) : inQuotes(header));
    } else if (isJson()) {
        place = "Entry " + std::to_string(row) + (header.empty() ? "" : ", " + inQuotes(header));
    }
    const Position position = isJson() ? Position() : Position{row, static_cast<int>(column) + 1};
    return {code, severity, place + ": " + message, {}, name, "", false, position};
}

Result<Worksheet> readDelimited(const std::string& name, const std::string& bytes,
                                const Mapping& mapping) {
    auto text = decodeText(bytes, mapping.encoding);
    const auto delimiter = text ? delimiterOf(*text, name, mapping) : text.error();
    auto grid = delimiter ? parseGrid(*text, *delimiter) : delimiter.error();
    if (!grid) {
        return grid.error();
    }
    return Worksheet{.cells = std::move(*grid), .delimiter = *delimiter, .text = std::move(*text)};
}

std::vector<TableArea> findTables(const Worksheet& /*worksheet*/) {
    return {};
}

Result<Sheet> readSheet(const Table& table, const Mapping& mapping, const IsKnown& isKnown,
                        Padding padding) {
    Result<Sheet> sheet =
        table.entries ? *table.entries
                      : readWorksheet(table.file, *table.worksheet, mapping, isKnown, padding);
    if (!sheet) {
        return Error{table.file + ": " + sheet.error().message, sheet.error().fault};
    }
    return sheet;
}

} // namespace playbench::editor

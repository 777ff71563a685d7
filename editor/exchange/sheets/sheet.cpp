#include "editor/exchange/sheets/sheet.h"

#include "editor/exchange/sheets/grid.h"
#include "editor/project/cells/cell_text.h"
#include "runtime/base/wording.h"

#include <algorithm>
#include <set>

namespace playbench::editor {
namespace {

using Cells = std::vector<std::string>;
using IsKnown = std::function<bool(const std::string&)>;

bool isFilled(const std::string& cell) {
    return !cell.empty();
}

std::size_t filledIn(const Cells& row) {
    return std::ranges::count_if(row, isFilled);
}

std::size_t reachOf(const Cells& row) {
    return std::ranges::find_if(row.rbegin(), row.rend(), isFilled).base() - row.begin();
}

bool isNumber(const std::string& cell) {
    const NumberReadings readings = readingsOf(cell);
    return readings.withPoint || readings.withComma;
}

/// The first row that names most fields or, if none does, the first that is about as full as any.
std::size_t findHeader(const Grid& grid, const IsKnown& isKnown) {
    constexpr std::size_t mostAbove = 40;
    const auto top = std::span(grid).first(std::min(grid.size(), mostAbove));
    const auto knownIn = [&](const Cells& row) {
        return std::ranges::count_if(
            row, [&](const std::string& cell) { return isFilled(cell) && isKnown(cell); });
    };
    if (const auto best = std::ranges::max_element(top, {}, knownIn); knownIn(*best) > 1) {
        return best - top.begin();
    }
    const Cells& fullest = *std::ranges::max_element(top, {}, filledIn);
    const std::size_t most = filledIn(fullest);
    return std::ranges::find_if(top,
                                [&](const Cells& row) {
                                    const std::size_t filled = filledIn(row);
                                    return filled * 4 > most * 3 ||
                                           (filled * 2 > most &&
                                            reachOf(row) >= reachOf(fullest)) ||
                                           (filled > 1 && knownIn(row) != 0);
                                }) -
           top.begin();
}

/// Why a row below the header holds no record; empty if it may.
std::string reasonToSkip(const Cells& row, const Cells& header, bool isAboveAllRecords) {
    static const std::set<std::string> typeNames = {"int",    "integer", "long",   "float",
                                                    "double", "number",  "string", "str",
                                                    "text",   "bool",    "boolean"};
    const auto namesAType = [](const std::string& cell) {
        return typeNames.contains(folded(cell));
    };
    const bool isMarked = row.front().starts_with('#') || row.front().starts_with("//");
    if (isMarked &&
        (header.front().starts_with('#') ? row.front() == header.front() : filledIn(row) == 1)) {
        return "a comment";
    }
    if (std::ranges::equal(std::span(row).first(reachOf(row)),
                           std::span(header).first(reachOf(header)))) {
        return "the header again";
    }
    const auto types = static_cast<std::size_t>(std::ranges::count_if(row, namesAType));
    return isAboveAllRecords && types > 1 && types == filledIn(row) ? "a row of types" : "";
}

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

Status addRows(Sheet& sheet, Grid& grid, const Mapping& mapping) {
    const Cells& header = sheet.headers;
    for (int number = 1; number <= std::ssize(grid); ++number) {
        Cells& row = grid[number - 1];
        if (number == sheet.headerRow || filledIn(row) == 0) {
            continue;
        }
        const bool isToldToSkip = number - sheet.headerRow <= mapping.skipRows;
        const std::string reason = number < sheet.headerRow ? "above the header"
                                   : isToldToSkip           ? "as asked"
                                                  : reasonToSkip(row, header, sheet.rows.empty());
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
            added.cells[column] = isFilled(row[column]) ? Json(std::move(row[column])) : Json();
        }
        if (sheet.rows.size() > limits::records ||
            sheet.rows.size() * header.size() > mostSheetCells) {
            return Error{"It has more than the limit of 200,000 rows or 20 million cells."};
        }
    }
    return Done{};
}

Result<Sheet> readDelimited(const std::string& name, std::string text, const Mapping& mapping,
                            const IsKnown& isKnown) {
    const auto delimiter = delimiterOf(text, name, mapping);
    auto grid = delimiter ? parseGrid(text, *delimiter) : delimiter.error();
    if (!grid) {
        return grid.error();
    }
    for (Cells& row : *grid) {
        std::ranges::transform(row, row.begin(), trimmed);
    }
    if (std::ranges::none_of(*grid, filledIn)) {
        return Error{"It is empty."};
    }
    const auto firstFilled = std::ranges::find_if(*grid, filledIn);
    const std::size_t header =
        mapping.headerRow > 0
            ? mapping.headerRow - 1
            : (firstFilled - grid->begin()) +
                  findHeader({firstFilled, firstFilled + std::min<std::ptrdiff_t>(
                                                             100, grid->end() - firstFilled)},
                             isKnown);
    if (header >= grid->size() || filledIn((*grid)[header]) == 0) {
        return Error{"Row " + std::to_string(header + 1) +
                     " is blank, so it cannot be the header."};
    }
    const Cells& names = (*grid)[header];
    if (mapping.headerRow <= 0 &&
        std::cmp_greater_equal(std::ranges::count_if(names, isNumber) * 3, filledIn(names))) {
        return Error{"Row " + std::to_string(header + 1) +
                     " holds numbers, so it does not look like a header. Add a row "
                     "that names the columns, or name it with --header-row."};
    }
    Sheet sheet = {name, names, static_cast<int>(header) + 1, {}, *delimiter};
    const Status added = addRows(sheet, *grid, mapping);
    return added ? Result<Sheet>(std::move(sheet)) : added.error();
}

} // namespace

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

Result<Sheet> readSheet(const std::string& name, const std::string& bytes, const Mapping& mapping,
                        const IsKnown& isKnown) {
    const std::string extension = lowerCase(std::filesystem::path(name).extension().string());
    if (extension == ".xlsx" || extension == ".xls" || extension == ".ods") {
        return Error{name + ": A workbook cannot be read. Save the sheet as CSV in UTF-8."};
    }
    auto text = decodeText(bytes, mapping.encoding);
    Result<Sheet> sheet = !text ? text.error()
                          : extension == ".json"
                              ? readJsonTable(name, *text, mapping)
                              : readDelimited(name, std::move(*text), mapping, isKnown);
    if (!sheet) {
        return Error{name + ": " + sheet.error().message, sheet.error().fault};
    }
    return sheet;
}

} // namespace playbench::editor

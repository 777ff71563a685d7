#include "editor/exchange/translations/string_sheet.h"

#include "editor/project/cells/cell_text.h"
#include "editor/project/record.h"
#include "runtime/base/wording.h"

#include <QRegularExpression>

#include <algorithm>
#include <ranges>

namespace playbench::editor {
namespace {

using Texts = std::vector<std::string>;

/// How far down the header is looked for, and how many rows below it tell what a column holds.
constexpr std::size_t rowsToLookAt = 50;
constexpr std::size_t mostStringColumns = 2000;

std::size_t filledCount(const Texts& row) {
    return row.size() - std::ranges::count(row, "");
}

/// The cells of the mapping's range. Rows keep their numbers.
class StringArea {
public:
    StringArea(const Grid& cells, const Mapping& mapping)
        : cells_(cells), mapping_(mapping),
          range_(CellRange::parse(mapping.range)
                     .value_or(CellRange{0, 0, CellRange::endless, CellRange::endless - 1})) {}

    const CellRange& range() const { return range_; }
    std::size_t end() const {
        return cells_.empty() ? 0 : std::min(range_.bottom, cells_.size() - 1) + 1;
    }

    /// Without the blank cells at its end.
    Texts row(std::size_t index) const {
        const Texts& whole = cells_[index];
        Texts part(whole.begin() + std::min(range_.left, whole.size()),
                   whole.begin() + std::min(range_.right + 1, whole.size()));
        while (!part.empty() && trimmed(part.back()).empty()) {
            part.pop_back();
        }
        return part;
    }

    Texts names(std::size_t index) const {
        Texts cells = row(index);
        cells.resize(std::min(cells.size(), mostStringColumns + 1));
        std::ranges::transform(cells, cells.begin(), trimmed);
        return cells;
    }

    Grid below(std::size_t header) const {
        Grid rows;
        for (std::size_t index = header + 1; index < std::min(end(), header + rowsToLookAt);
             ++index) {
            rows.push_back(names(index));
        }
        return rows;
    }

    /// The row that has keys and languages, where only titles are above it.
    std::optional<std::size_t> header() const {
        const std::size_t first = mapping_.headerRow > 0 ? mapping_.headerRow - 1 : range_.top;
        const std::size_t last =
            std::min(end(), first + (mapping_.headerRow > 0 ? 1 : rowsToLookAt));
        std::size_t widest = 0;
        for (std::size_t index = first; index < last; ++index) {
            const Texts cells = names(index);
            const bool canBeHeader = widest < std::max<std::size_t>(2, filledCount(cells)) ||
                                     std::ranges::any_of(cells, namesKeys);
            if (canBeHeader && namesALanguage(cells) &&
                isStringHeader(cells, below(index), mapping_)) {
                return index;
            }
            const bool isComment = !cells.empty() && cells.front().starts_with('#');
            widest = std::max(widest, isComment ? 0 : filledCount(cells));
        }
        return std::nullopt;
    }

    /// For a table that the user says holds strings.
    std::optional<std::size_t> likeliestHeader() const {
        if (mapping_.headerRow > 0) {
            const auto given = static_cast<std::size_t>(mapping_.headerRow - 1);
            return given < end() && !row(given).empty() ? std::optional(given) : std::nullopt;
        }
        std::optional<std::size_t> found = header();
        for (std::size_t index = range_.top;
             !found && index < std::min(end(), range_.top + rowsToLookAt); ++index) {
            const Texts cells = names(index);
            if (cells.size() > 1 &&
                (namesALanguage(cells) || std::ranges::any_of(cells, namesKeys))) {
                found = index;
            }
        }
        return found;
    }

private:
    bool namesALanguage(const Texts& cells) const {
        return std::ranges::any_of(cells, [&](const std::string& cell) {
            return stringColumnNamed(cell, mapping_).role == StringColumn::Role::Language;
        });
    }

    const Grid& cells_;
    const Mapping& mapping_;
    CellRange range_;
};

/// Reading CSV turns every line end into "\n". This gives a cell back those that differ from the
/// end of its row: the others may have come from converting the whole file.
void restoreLineEnds(Grid& grid, std::string_view text) {
    std::vector<std::string_view> ends;
    for (std::size_t at = text.find_first_of("\r\n"); at != std::string_view::npos;
         at = text.find_first_of("\r\n", at + ends.back().size())) {
        ends.push_back(text.substr(at, text.substr(at, 2) == "\r\n" ? 2 : 1));
    }
    std::size_t next = 0;
    std::string_view rowEnd = "\n";
    for (Texts& row : grid) {
        std::size_t last = next;
        for (const std::string& cell : row) {
            last += std::ranges::count(cell, '\n');
        }
        rowEnd = last < ends.size() ? ends[last] : rowEnd;
        for (std::string& cell : row) {
            std::string restored;
            for (const char character : cell) {
                const std::string_view end =
                    character == '\n' && next < ends.size() ? ends[next++] : rowEnd;
                restored += end == rowEnd ? std::string_view(&character, 1) : end;
            }
            cell = std::move(restored);
        }
        next = last + 1;
    }
}

/// Spreadsheets save a text's spaces without quotes. A file whose header is padded was typed as
/// "a, b", and there only spaces inside quotes belong to the text.
Grid cellsAsWritten(const Worksheet& worksheet, std::size_t header) {
    if (worksheet.delimiter == 0) {
        return worksheet.cells;
    }
    auto padded = parseGrid(worksheet.text, worksheet.delimiter, Padding::Kept);
    const bool hasSpaces = padded && padded->size() == worksheet.cells.size() &&
                           (*padded)[header] == worksheet.cells[header];
    Grid grid = hasSpaces ? std::move(*padded) : Grid(worksheet.cells);
    restoreLineEnds(grid, worksheet.text);
    return grid;
}

Status addStringRow(Sheet& sheet, const Worksheet& worksheet, std::size_t index,
                    const Texts& cells) {
    const int number = static_cast<int>(index) + 1;
    const std::size_t left = sheet.reading.range.left;
    if (cells.size() > sheet.headers.size() && worksheet.delimiter != 0) {
        return Error{
            sheet.name + ": Cell " + columnName(left + cells.size() - 1) + std::to_string(number) +
            " is past the last column of the header in row " + std::to_string(sheet.headerRow) +
            ". Quote a cell that holds the delimiter, or name the header with --header-row."};
    }
    if (sheet.rows.size() >= limits::records ||
        sheet.rows.size() * sheet.headers.size() > mostSheetCells) {
        return Error{sheet.name +
                     ": It has more than the limit of 200,000 rows or 20 million cells."};
    }
    Sheet::Row& row =
        sheet.rows.emplace_back(Sheet::Row{number, std::vector<Json>(sheet.headers.size())});
    for (std::size_t column = 0; column < std::min(cells.size(), row.cells.size()); ++column) {
        row.cells[column] = cells[column].empty() ? Json() : Json(cells[column]);
        if (index < worksheet.kinds.size()) {
            row.kinds.push_back(worksheet.kinds[index][left + column]);
        }
    }
    return Done{};
}

/// Empty if the row holds a string.
std::string reasonToLeaveOut(const Sheet& sheet, int number, const Texts& names, bool isKnownKey,
                             const Mapping& mapping) {
    if (number - sheet.headerRow <= mapping.skipRows) {
        return number < sheet.headerRow ? "above the header" : "as asked";
    }
    if (filledCount(names) == filledCount(sheet.headers) &&
        std::ranges::equal(names, sheet.headers | std::views::take(names.size()))) {
        return "it repeats the header";
    }
    if (isKnownKey) {
        return "";
    }
    // With a text beside it, "#Menu_Play" is a key.
    static const QRegularExpression mark(R"(\A(#|//|```))");
    static const QRegularExpression remark(R"(\A(#+|//+)(\s|\z))");
    return (filledCount(names) == 1 ? mark : remark)
                   .match(QString::fromStdString(names.front()))
                   .hasMatch()
               ? "it is a comment"
               : "";
}

/// With its header, and no rows yet.
StringSheet emptyStringSheet(const Table& table, const StringArea& area, std::size_t header,
                             const Mapping& mapping) {
    const Worksheet& worksheet = *table.worksheet;
    Texts headers = area.names(header);
    // A cell to the right of the header is a column without a name, unless a delimiter made it.
    std::size_t width =
        std::min(worksheet.cells[header].size(), area.range().right + 1) - area.range().left;
    for (std::size_t index = header; worksheet.delimiter == 0 && index < area.end(); ++index) {
        width = std::max(width, area.row(index).size());
    }
    headers.resize(std::max(headers.size(), std::min(width, mostStringColumns)));
    Sheet sheet = {.name = table.file,
                   .headers = headers,
                   .headerRow = static_cast<int>(header) + 1,
                   .delimiter = worksheet.delimiter,
                   .isWorkbook = worksheet.delimiter == 0,
                   .tab = worksheet.name};
    const CellRange& range = area.range();
    sheet.reading = {
        {range.top, range.left, area.end() - 1, range.left + headers.size() - 1}, false, {header}};
    for (const CellDoubt& doubt : worksheet.doubts) {
        if (doubt.row >= range.top && doubt.row <= range.bottom && doubt.column >= range.left &&
            doubt.column <= range.right) {
            sheet.notes.push_back(sheet.about(static_cast<int>(doubt.row) + 1,
                                              doubt.column - range.left, Severity::Warning,
                                              "unclear-cell", doubt.message));
        }
    }
    return {std::move(sheet), stringColumnsOf(headers, area.below(header), mapping)};
}

Grid firstRowsOf(const Sheet& entries) {
    Grid rows;
    for (const Sheet::Row& row : entries.rows | std::views::take(rowsToLookAt)) {
        Texts& texts = rows.emplace_back();
        for (const Json& cell : row.cells) {
            texts.push_back(cell.is_string() ? cell.get<std::string>() : cell.is_null() ? "" : "0");
        }
    }
    return rows;
}

} // namespace

bool hasStringHeader(const Table& table, const Mapping& mapping) {
    return table.worksheet && StringArea(table.worksheet->cells, mapping).header();
}

Error lacksLanguages(const std::string& file, const Mapping& mapping) {
    const std::string wish = RecordKey::parse(mapping.type).id;
    return Error{file +
                 ": No column is named after a language. The header should read like: keys, en, "
                 "fr. Or name a column's language, as in --map HEADER=" +
                 (wish.empty() ? "fr" : wish) + "."};
}

Result<StringSheet> readStringSheet(const Table& table, const Mapping& mapping,
                                    const Progress& progress,
                                    const std::map<std::string, std::string>& known) {
    if (table.entries) {
        return StringSheet{*table.entries, stringColumnsOf(table.entries->headers,
                                                           firstRowsOf(*table.entries), mapping)};
    }
    if (!mapping.range.empty() && !CellRange::parse(mapping.range)) {
        return Error{"--range must be like A5:D20, not " + inQuotes(mapping.range) + ".",
                     Fault::Usage};
    }
    const auto header = StringArea(table.worksheet->cells, mapping).likeliestHeader();
    if (!header) {
        return lacksLanguages(table.file, mapping);
    }
    const Grid cells = cellsAsWritten(*table.worksheet, *header);
    const StringArea area(cells, mapping);
    if (area.row(*header).size() > mostStringColumns) {
        return Error{table.file + ": It has more than the limit of 2,000 columns."};
    }
    StringSheet strings = emptyStringSheet(table, area, *header, mapping);
    Sheet& sheet = strings.sheet;
    for (std::size_t index = area.range().top; index < area.end(); ++index) {
        const int number = static_cast<int>(index) + 1;
        const Texts names = area.names(index);
        if (index == *header || names.empty()) {
            continue;
        }
        const Texts row = area.row(index);
        if (const std::string reason =
                reasonToLeaveOut(sheet, number, names, known.contains(row.front()), mapping);
            !reason.empty()) {
            sheet.notes.push_back(sheet.leftOut(number, Severity::Advice, reason));
            sheet.reading.skippedLines.push_back(index);
            continue;
        }
        const Status going = progress.report("Reading the translations", index, area.end());
        if (const Status added = going ? addStringRow(sheet, *table.worksheet, index, row) : going;
            !added) {
            return added.error();
        }
    }
    return strings;
}

} // namespace playbench::editor

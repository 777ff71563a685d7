#include "editor/exchange/sheets/sheet.h"

#include "editor/project/cells/error_values.h"
#include "runtime/base/wording.h"

#include <QRegularExpression>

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

std::string ofTab(const Sheet& sheet) {
    return sheet.tab.empty() ? "" : " of the sheet " + inQuotes(sheet.tab);
}

/// Such as "=B2*2" or "=SUM(", which a program that writes CSV has left for a spreadsheet to do.
bool isSpreadsheetFormula(const std::string& text) {
    static const QRegularExpression formula(
        R"(\A=(?!=).*?(\b[A-Z][A-Z.\d]+\(|(?<![\w$])\$?[A-Z]{1,3}\$?[1-9]\d*\b|#REF!))");
    return text.starts_with('=') && formula.match(QString::fromStdString(text)).hasMatch();
}

} // namespace

bool Sheet::isBlank(std::size_t column) const {
    return std::ranges::all_of(rows, [&](const Row& row) { return row.cells[column].is_null(); });
}

std::optional<std::size_t> Sheet::firstFilledColumn() const {
    for (std::size_t column = 0; column < headers.size(); ++column) {
        if (!isBlank(column)) {
            return column;
        }
    }
    return std::nullopt;
}

Position Sheet::positionOf(int row, std::size_t column) const {
    const CellRange& range = reading.range;
    return reading.isTransposed ? Position{static_cast<int>(range.top + column) + 1, row}
                                : Position{row, static_cast<int>(range.left + column) + 1};
}

std::string Sheet::nameOfRow(int row) const {
    return reading.isTransposed ? "column " + columnName(row - 1) : "row " + std::to_string(row);
}

std::string Sheet::nameOfColumn(std::size_t column) const {
    const Position place = positionOf(1, column);
    return reading.isTransposed ? "row " + std::to_string(place.line)
                                : "column " + columnName(place.column - 1);
}

std::string Sheet::nameOf(std::size_t column) const {
    return headers[column].empty() ? nameOfColumn(column) : headers[column];
}

Diagnostic Sheet::about(int row, std::size_t column, Severity severity, const std::string& code,
                        const std::string& message) const {
    const std::string header = column < headers.size() ? headers[column] : "";
    const Position position = isJson() ? Position() : positionOf(row, column);
    std::string place;
    if (row == headerRow) {
        place = header.empty() ? withCapital(nameOfColumn(column))
                               : (reading.isTransposed ? "Row " : "Column ") + inQuotes(header);
    } else if (isJson()) {
        place = "Entry " + std::to_string(row) + (header.empty() ? "" : ", " + inQuotes(header));
    } else {
        place = "Cell " + columnName(position.column - 1) + std::to_string(position.line) +
                (header.empty() ? "" : " (" + header + ")");
    }
    return {code, severity, place + ofTab(*this) + ": " + message, {}, name, "", false, position};
}

Diagnostic Sheet::leftOut(int row, Severity severity, const std::string& reason) const {
    return {.code = "skipped-row",
            .severity = severity,
            .message = withCapital(nameOfRow(row)) + ofTab(*this) + " is left out: " + reason + ".",
            .file = name,
            .position = positionOf(row, 0)};
}

std::string withCapital(std::string text) {
    text.front() = QChar::fromLatin1(text.front()).toUpper().toLatin1();
    return text;
}

std::string unusableCell(const std::string& text, CellKind kind) {
    if (kind == CellKind::Error || isErrorValue(text)) {
        return inQuotes(text) + " is a spreadsheet's error value. Correct the formula behind it.";
    }
    return kind == CellKind::Uncalculated || isSpreadsheetFormula(text)
               ? "The file has the formula " + inQuotes(text) +
                     " without its result. Open it in a spreadsheet, and save it again."
               : "";
}

Result<Worksheet> readDelimited(const std::string& name, const std::string& bytes,
                                const Mapping& mapping) {
    std::vector<CellDoubt> doubts;
    auto text = decodeText(bytes, mapping.encoding);
    const auto delimiter = text ? delimiterOf(*text, name, mapping) : text.error();
    auto grid =
        delimiter ? parseGrid(*text, *delimiter, Padding::Dropped, &doubts) : delimiter.error();
    if (!grid) {
        return grid.error();
    }
    return Worksheet{.cells = std::move(*grid),
                     .delimiter = *delimiter,
                     .text = std::move(*text),
                     .doubts = std::move(doubts)};
}

} // namespace playbench::editor

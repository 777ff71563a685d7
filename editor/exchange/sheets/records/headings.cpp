#include "editor/exchange/sheets/records/headings.h"

#include "editor/exchange/sheets/records/cell_reader.h"
#include "editor/exchange/sheets/row_ids.h"
#include "runtime/base/id.h"
#include "runtime/base/wording.h"

#include <algorithm>

namespace playbench::editor {
namespace {

/// The column of its filled cell, if it has only one.
std::optional<std::size_t> onlyCellOf(const Sheet::Row& row) {
    std::optional<std::size_t> only;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        if (!row.cells[column].is_null()) {
            if (only) {
                return std::nullopt;
            }
            only = column;
        }
    }
    return only;
}

bool onlyContinuesMergedCells(const Sheet::Row& row) {
    return row.mergedDown.size() + std::ranges::count_if(row.cells, &Json::is_null) ==
           row.cells.size();
}

/// An id and a text such as "-> Swamp" or "== Bosses", and nothing else.
bool isNumberedTitle(const Sheet::Row& row) {
    const auto isMarked = [](const Json& cell) {
        const std::string text = textOfCell(cell);
        return text.starts_with("->") || text.starts_with("--") || text.starts_with("==");
    };
    return std::ranges::count_if(row.cells, &Json::is_null) + 2 == std::ssize(row.cells) &&
           row.cells.size() > 2 && std::ranges::any_of(row.cells, isMarked);
}

class HeadingFinder {
public:
    HeadingFinder(const Matching& matching, const std::string& type, const Sheet& sheet)
        : matching_(matching), type_(type),
          hasIds_(matching.columnOf(SheetLayout::Target::Role::RecordId)),
          named_(sheet.headers.size() - std::ranges::count(sheet.headers, "")) {
        for (const Sheet::Row& row : sheet.rows) {
            if (!onlyCellOf(row)) {
                const std::string id = hasIds_ ? textOfCell(row.cells[*matching.idColumn]) : "";
                hasFullRows_ = true;
                idsAreLowerCase_ = idsAreLowerCase_ && id == lowerCase(id);
            }
        }
    }

    enum class Verdict : std::uint8_t { Record, PerhapsHeading, Heading };

    Verdict verdictOn(const Sheet::Row& row, bool followsGap) const {
        if (isNumberedTitle(row)) {
            return Verdict::PerhapsHeading;
        }
        const auto column = hasFullRows_ && named_ > 1 ? onlyCellOf(row) : std::nullopt;
        const std::string text = column ? textOfCell(row.cells[*column]) : "";
        const NumberReadings number = readingsOf(text);
        if (!column || !unusableCell(text, row.kindOf(*column)).empty()) {
            return Verdict::Record;
        }
        if (column != matching_.idColumn) {
            const bool isPosition =
                matching_.targets[*column].role == SheetLayout::Target::Role::Position;
            const bool lacksId = matching_.layout.list().empty() && named_ > 2;
            return (isPosition || lacksId) && !number.withPoint ? Verdict::Heading
                                                                : Verdict::Record;
        }
        const bool isGuarded = text.starts_with('\'');
        const RecordKey key = {type_, hasIds_ && !isGuarded ? text : idFromText(text)};
        if (isGuarded || matching_.project.find(key)) {
            return Verdict::Record;
        }
        const bool isDecorated = text.find_first_of("-=*[<~") == 0 || text.ends_with(':');
        const bool isUnlikeIds =
            hasIds_ ? !isValidId(text) || (idsAreLowerCase_ && text != lowerCase(text))
                    : named_ > 2;
        if (isDecorated || isUnlikeIds || (followsGap && !number.withPoint)) {
            return Verdict::Heading;
        }
        return (named_ > 2 || !hasIds_) && !number.withPoint ? Verdict::PerhapsHeading
                                                             : Verdict::Record;
    }

private:
    const Matching& matching_;
    const std::string& type_;
    bool hasIds_;
    /// The number of columns that have a header.
    std::size_t named_;
    bool hasFullRows_ = false;
    bool idsAreLowerCase_ = true;
};

} // namespace

void leaveOutHeadings(const Matching& matching, const std::string& type, Sheet& sheet,
                      std::vector<Diagnostic>& diagnostics) {
    if (sheet.isJson()) {
        return;
    }
    std::erase_if(sheet.rows, onlyContinuesMergedCells);
    const HeadingFinder finder(matching, type, sheet);
    std::vector<Sheet::Row> records;
    int previous = sheet.headerRow;
    for (Sheet::Row& row : sheet.rows) {
        const auto verdict =
            finder.verdictOn(row, row.number > std::exchange(previous, row.number) + 1);
        const std::size_t column = onlyCellOf(row).value_or(0);
        if (verdict == HeadingFinder::Verdict::Heading) {
            sheet.reading.skippedLines.push_back(row.number - 1);
            diagnostics.push_back(sheet.leftOut(row.number, Severity::Warning,
                                                "it has only " +
                                                    inQuotes(textOfCell(row.cells[column])) +
                                                    ", which is taken for a title. Start it with # "
                                                    "to say so, or fill in another cell"));
            continue;
        }
        if (verdict == HeadingFinder::Verdict::PerhapsHeading) {
            diagnostics.push_back(sheet.about(row.number, column, Severity::Warning, "unclear-cell",
                                              "The row has next to nothing, and is read as a "
                                              "record. If it is a title, start it with #."));
        }
        records.push_back(std::move(row));
    }
    sheet.rows = std::move(records);
    std::ranges::sort(sheet.reading.skippedLines);
}

} // namespace playbench::editor

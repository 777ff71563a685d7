#include "editor/exchange/sheets/reading/worksheet_reader.h"

#include "editor/exchange/sheets/reading/orientation.h"
#include "editor/exchange/sheets/reading/row_kinds.h"
#include "runtime/base/wording.h"

#include <algorithm>

namespace playbench::editor {
namespace {

class WorksheetReader {
public:
    WorksheetReader(const Table& table, const Mapping& mapping, const IsKnown& isKnown,
                    const IsRecord& isRecord, const Progress& progress)
        : worksheet_(*table.worksheet), mapping_(mapping), isKnown_(isKnown), isRecord_(isRecord),
          progress_(progress), sheet_{.name = table.file,
                                      .delimiter = worksheet_.delimiter,
                                      .isWorkbook = worksheet_.delimiter == 0,
                                      .tab = worksheet_.name} {}

    Result<Sheet> read() {
        for (const auto step :
             {&WorksheetReader::cutOut, &WorksheetReader::orient, &WorksheetReader::readHeader,
              &WorksheetReader::readRecords, &WorksheetReader::spreadMergedCells}) {
            if (const Status done = (this->*step)(); !done) {
                return done.error();
            }
        }
        noteDoubts();
        return std::move(sheet_);
    }

private:
    Status cutOut() {
        const auto range =
            mapping_.range.empty() ? wholeWorksheet : CellRange::parse(mapping_.range);
        if (!range) {
            return Error{"--range must be cells such as A5:D20, or A5:D to go on to the last row, "
                         "not " +
                             inQuotes(mapping_.range) + ".",
                         Fault::Usage};
        }
        if (!mapping_.records.empty() && mapping_.records != "rows" &&
            mapping_.records != "columns") {
            return Error{"--records must be rows or columns, not " + inQuotes(mapping_.records) +
                             ".",
                         Fault::Usage};
        }
        asked_ = *range;
        lines_ = linesIn(worksheet_, asked_);
        sheet_.reading.range = lines_.range;
        if (lines_.cells.empty()) {
            return Error{mapping_.range.empty() ? "It is empty." : asked_.name() + " is empty."};
        }
        return Done{};
    }

    Status orient() {
        RecordsLie records =
            mapping_.records == "columns" ? RecordsLie::InColumns : RecordsLie::InRows;
        if (mapping_.records.empty() && mapping_.headerRow <= 0) {
            records = orientationOf(lines_.cells, findHeaderLine(lines_.cells, isKnown_), isKnown_);
        }
        sheet_.mayBeTransposed = records == RecordsLie::PerhapsInColumns;
        if (records != RecordsLie::InColumns) {
            return Done{};
        }
        blankRowsWithoutFields();
        auto turned = transposed(std::move(lines_));
        if (!turned) {
            return turned.error();
        }
        lines_ = std::move(*turned);
        sheet_.reading.isTransposed = true;
        return lines_.cells.empty() ? Status(Error{"It has only titles and comments."}) : Done{};
    }

    /// Titles and comments run along rows, also where the records do not.
    void blankRowsWithoutFields() {
        for (std::size_t row = 0; row < lines_.cells.size(); ++row) {
            Cells& cells = lines_.cells[row];
            const bool isTitle = filledIn(cells) == 1 && !isKnown_(cells[indentOf(cells)]);
            if (isTitle || startsAsComment(cells)) {
                sheet_.notes.push_back(sheet_.leftOut(lines_.numberOf(row), Severity::Advice,
                                                      isTitle ? "it has no values" : "a comment"));
                sheet_.reading.skippedRows.push_back(lines_.numberOf(row) - 1);
                cells.clear();
            }
        }
        std::erase_if(lines_.merged,
                      [&](const CellRange& merged) { return lines_.cells[merged.top].empty(); });
    }

    /// Cells such as "Growth, 1.2" past a blank column, which the table's formulas use.
    void leaveOutSettingsBeside() {
        const Cells& names = lines_.cells[headerLine_];
        const std::size_t reach = reachOf(names);
        const auto below = std::span(lines_.cells).subspan(headerLine_);
        if (reach < 4 || lines_.isTransposed || !mapping_.range.empty() || filledIn(names) < 3) {
            return;
        }
        const std::size_t gap = reach - 3;
        if (!numberAt(names, gap + 2) || names[gap + 1].empty() || numberAt(names, gap + 1) ||
            std::ranges::any_of(below,
                                [&](const Cells& cells) { return !cellAt(cells, gap).empty(); })) {
            return;
        }
        warnAt(lines_.numberOf(headerLine_) - 1, gap + 1, "unclear-layout",
               "The cells from this column on are taken for settings beside the table, and are "
               "left out. If they belong to it, give its --range.");
        for (Cells& cells : below) {
            cells.resize(std::min(cells.size(), gap));
        }
    }

    Status readHeader() {
        const bool isGiven = mapping_.headerRow > 0;
        headerLine_ = isGiven ? static_cast<std::size_t>(mapping_.headerRow - lines_.numberOf(0))
                              : findHeaderLine(lines_.cells, isKnown_);
        if (headerLine_ >= lines_.cells.size() || filledIn(lines_.cells[headerLine_]) == 0) {
            return Error{"The header cannot be " + sheet_.nameOfRow(mapping_.headerRow) +
                         ", which is blank" + (mapping_.range.empty() ? "." : " or out of range.")};
        }
        leaveOutSettingsBeside();
        const Cells& names = lines_.cells[headerLine_];
        if (!isGiven && numbersIn(names) * 3 >= filledIn(names)) {
            return Error{"There are numbers in " + sheet_.nameOfRow(lines_.numberOf(headerLine_)) +
                         ", so it does not look like a header. Add a row that names the columns, "
                         "or name it with --header-row. For a sheet whose fields go down the first "
                         "column, give --records columns."};
        }
        header_ = headerAround(lines_, headerLine_, isKnown_);
        // In CSV, a cell past the header comes from a delimiter that should have been quoted.
        if (sheet_.isWorkbook || lines_.isTransposed || !mapping_.range.empty()) {
            std::size_t width = 0;
            for (const Cells& cells : std::span(lines_.cells).subspan(header_.first)) {
                width = std::max(width, reachOf(cells));
            }
            header_.names.resize(width);
            header_.groups.resize(width);
        }
        sheet_.headers = header_.names;
        sheet_.groups = header_.groups;
        sheet_.headerRow = lines_.numberOf(header_.last);
        for (std::size_t line = header_.first; line <= header_.last; ++line) {
            sheet_.reading.headerLines.push_back(lines_.numberOf(line) - 1);
        }
        return Done{};
    }

    SkippedLine asAboveHeader(const Cells& cells) const {
        const std::size_t filled = filledIn(cells);
        const bool looksLikeRecord = filled > 2 && filled * 4 > filledIn(header_.names) * 3 &&
                                     numbersIn(cells) != 0 && !startsAsComment(cells);
        return {"above the header", looksLikeRecord && mapping_.headerRow <= 0};
    }

    Status readRecords() {
        LineSorter sorter(lines_, header_, isRecord_);
        for (std::size_t line = 0; line < lines_.cells.size(); ++line) {
            const Cells& cells = lines_.cells[line];
            if ((line >= header_.first && line <= header_.last) || filledIn(cells) == 0) {
                continue;
            }
            std::optional<SkippedLine> skipped;
            if (line < header_.first) {
                skipped = asAboveHeader(cells);
            } else if (std::cmp_less_equal(line - headerLine_, mapping_.skipRows)) {
                skipped = {"as asked"};
            } else {
                skipped = sorter.reasonToSkip(line);
            }
            if (skipped && !skipped->isKept) {
                skip(line, *skipped);
                continue;
            }
            if (skipped) {
                sheet_.notes.push_back(sheet_.about(lines_.numberOf(line), indentOf(cells),
                                                    Severity::Warning, "unclear-cell",
                                                    skipped->reason));
            }
            if (Status added = addRecord(line); !added) {
                return added;
            }
        }
        return Done{};
    }

    void skip(std::size_t line, const SkippedLine& skipped) {
        sheet_.reading.skippedLines.push_back(lines_.numberOf(line) - 1);
        if (!skipped.reason.empty()) {
            sheet_.notes.push_back(sheet_.leftOut(
                lines_.numberOf(line), skipped.isInDoubt ? Severity::Warning : Severity::Advice,
                skipped.reason));
        }
        if (skipped.mayNameUnits) {
            sheet_.units.resize(sheet_.headers.size());
            for (std::size_t column = 0; column < sheet_.units.size(); ++column) {
                sheet_.units[column] += cellAt(lines_.cells[line], column);
            }
        }
    }

    Status addRecord(std::size_t line) {
        const Cells& cells = lines_.cells[line];
        const std::size_t width = sheet_.headers.size();
        const std::size_t reach = reachOf(cells);
        if (reach > width) {
            return Error{"Cell " + columnName(reach - 1) + std::to_string(lines_.numberOf(line)) +
                         " is past the last column of the header in row " +
                         std::to_string(sheet_.headerRow) +
                         ". Quote a cell that holds the delimiter, or name the header with "
                         "--header-row."};
        }
        if (sheet_.rows.size() == limits::records ||
            (sheet_.rows.size() + 1) * width > mostSheetCells) {
            return Error{"It has more than the limit of 200,000 rows or 20 million cells."};
        }
        Sheet::Row& row =
            sheet_.rows.emplace_back(Sheet::Row{lines_.numberOf(line), std::vector<Json>(width)});
        for (std::size_t column = 0; column < reach; ++column) {
            row.cells[column] = cells[column].empty() ? Json() : Json(cells[column]);
        }
        if (line < lines_.kinds.size()) {
            row.kinds = lines_.kinds[line];
            row.kinds.resize(width);
        }
        return progress_.report("Reading rows", line, lines_.cells.size());
    }

    /// A merged cell's value holds for every record and named column that it covers.
    Status spreadMergedCells() {
        std::size_t covered = 0;
        for (const CellRange& merged : lines_.merged) {
            const auto top = std::ranges::lower_bound(sheet_.rows, lines_.numberOf(merged.top), {},
                                                      &Sheet::Row::number);
            if (top == sheet_.rows.end() || top->number != lines_.numberOf(merged.top) ||
                merged.left >= top->cells.size() || top->cells[merged.left].is_null()) {
                continue;
            }
            for (auto row = top;
                 row != sheet_.rows.end() && row->number <= lines_.numberOf(merged.bottom); ++row) {
                covered += merged.right - merged.left + 1;
                if (covered > mostSheetCells) {
                    return Error{"Its merged cells cover more than the limit of 20 million."};
                }
                spreadInto(*row, *top, merged);
            }
        }
        return Done{};
    }

    void spreadInto(Sheet::Row& row, const Sheet::Row& top, const CellRange& merged) const {
        row.kinds.resize(row.cells.size());
        for (std::size_t column = merged.left; column <= merged.right && column < row.cells.size();
             ++column) {
            if (column == merged.left ? &row != &top : !sheet_.headers[column].empty()) {
                row.cells[column] = top.cells[merged.left];
                row.kinds[column] = top.kindOf(merged.left);
                if (&row != &top) {
                    row.mergedDown.push_back(column);
                }
            }
        }
    }

    void warnAt(std::size_t row, std::size_t column, const char* code, const std::string& message) {
        const Sheet plain = {
            .name = sheet_.name, .headerRow = 0, .isWorkbook = true, .tab = sheet_.tab};
        sheet_.notes.push_back(
            plain.about(static_cast<int>(row) + 1, column, Severity::Warning, code, message));
    }

    void noteDoubts() {
        const CellRange& range = lines_.range;
        for (const CellDoubt& doubt : worksheet_.doubts) {
            if (doubt.row >= range.top && doubt.row <= range.bottom && doubt.column >= range.left &&
                doubt.column <= range.right) {
                warnAt(doubt.row, doubt.column, "unclear-cell", doubt.message);
            }
        }
        // A range that was saved for later does not grow with its table.
        if (range.bottom == asked_.bottom && !lines_.isTransposed) {
            const Lines below =
                linesIn(worksheet_, {range.bottom + 1, range.left, range.bottom + 1, range.right});
            if (!below.cells.empty() && filledIn(below.cells.front()) > 1 &&
                !idColumnIn(below.cells.front()) && !startsAsComment(below.cells.front())) {
                warnAt(range.bottom + 1, range.left, "unclear-layout",
                       "The table seems to go on here, below the range " + asked_.name() +
                           ". Those rows are left out.");
            }
        }
    }

    const Worksheet& worksheet_;
    const Mapping& mapping_;
    const IsKnown& isKnown_;
    const IsRecord& isRecord_;
    const Progress& progress_;
    Sheet sheet_;
    CellRange asked_;
    Lines lines_;
    /// The one that was given or found, which may be one of several.
    std::size_t headerLine_ = 0;
    TableHeader header_;
};

/// A failure's message lacks the file's name.
Result<Sheet> readWorksheet(const Table& table, const Mapping& mapping, const IsKnown& isKnown,
                            const IsRecord& isRecord, const Progress& progress) {
    // The search for the header asks about the same texts several times.
    std::map<std::string, bool> answers;
    const IsKnown remembered = [&](const std::string& text) {
        const auto [answer, isNew] = answers.try_emplace(text);
        answer->second = isNew ? isKnown(text) : answer->second;
        return answer->second;
    };
    return WorksheetReader(table, mapping, remembered, isRecord, progress).read();
}

} // namespace

Result<Sheet> readSheet(const Table& table, const Mapping& mapping, const IsKnown& isKnown,
                        const IsRecord& isRecord, const Progress& progress) {
    Result<Sheet> sheet =
        table.entries ? *table.entries : readWorksheet(table, mapping, isKnown, isRecord, progress);
    if (!sheet && !progress.isCancelled()) {
        return Error{table.file + ": " + sheet.error().message, sheet.error().fault};
    }
    return sheet;
}

} // namespace playbench::editor

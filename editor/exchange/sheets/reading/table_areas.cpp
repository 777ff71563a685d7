#include "editor/exchange/sheets/reading/table_areas.h"

#include "editor/exchange/sheets/reading/lines.h"
#include "editor/project/cells/cell_text.h"

#include <algorithm>
#include <set>

namespace playbench::editor {
namespace {

using Names = std::set<std::string>;

Names namesOfColumns(Line line) {
    Names names;
    for (const std::string& cell : line) {
        names.insert(folded(cell));
    }
    names.erase("");
    return names;
}

/// Several texts that differ, and no number.
bool couldBeHeader(Line line) {
    return filledIn(line) > 1 && numbersIn(line) == 0 && namesOfColumns(line).size() > 1;
}

/// Blank rows and columns also lie inside tables, so it takes a header to start another.
class TableFinder {
public:
    explicit TableFinder(const Grid& grid) : grid_(grid) {}

    std::vector<TableArea> tablesIn(const CellRange& range) const {
        std::vector<TableArea> tables;
        for (const CellRange& strip : sideBySide(range)) {
            for (const CellRange& band : oneBelowAnother(strip)) {
                for (const CellRange& part : sideBySide(band)) {
                    if (const auto table = tableIn(part)) {
                        tables.push_back(*table);
                    }
                }
            }
        }
        std::ranges::sort(tables, {}, [](const TableArea& table) {
            return std::pair(table.range.top, table.range.left);
        });
        return tables;
    }

private:
    Line rowIn(const CellRange& range, std::size_t row) const {
        const Line whole = row <= range.bottom ? grid_[row] : Line();
        return whole.first(std::min(whole.size(), range.right + 1))
            .subspan(std::min(whole.size(), range.left));
    }

    /// The first row from `row` on that has several cells and is no comment; past the end if none.
    std::size_t nextFullRow(const CellRange& range, std::size_t row) const {
        while (row <= range.bottom &&
               (filledIn(rowIn(range, row)) < 2 || startsAsComment(rowIn(range, row)))) {
            ++row;
        }
        return row;
    }

    /// The first full row, or the one below it if that has the id under a row of groups.
    std::size_t headerRowIn(const CellRange& range) const {
        const std::size_t first = nextFullRow(range, range.top);
        return !idColumnIn(rowIn(range, first)) && idColumnIn(rowIn(range, first + 1)) ? first + 1
                                                                                       : first;
    }

    /// The runs of columns that blank ones keep apart.
    std::vector<CellRange> blocksIn(const CellRange& range) const {
        std::vector<bool> isUsed(range.right - range.left + 1);
        for (std::size_t row = range.top; row <= range.bottom; ++row) {
            const Line line = rowIn(range, row);
            for (std::size_t column = 0; column < line.size(); ++column) {
                isUsed[column] = isUsed[column] || !line[column].empty();
            }
        }
        std::vector<CellRange> blocks;
        for (std::size_t column = 0; column < isUsed.size(); ++column) {
            if (isUsed[column] && (column == 0 || !isUsed[column - 1])) {
                blocks.push_back({range.top, range.left + column, range.bottom, 0});
            }
            if (isUsed[column]) {
                blocks.back().right = range.left + column;
            }
        }
        return blocks;
    }

    std::vector<CellRange> sideBySide(const CellRange& range) const {
        constexpr std::size_t mostBlocks = 100;
        const std::vector<CellRange> blocks = blocksIn(range);
        if (blocks.size() > mostBlocks) {
            return {range};
        }
        std::vector<CellRange> strips;
        for (const CellRange& block : blocks) {
            if (strips.empty() || standsApart(strips.back(), block)) {
                strips.push_back(block);
            }
            strips.back().right = block.right;
        }
        return strips;
    }

    /// Whether the block on the right has keys or rows of its own, and not just more columns.
    bool standsApart(const CellRange& left, const CellRange& right) const {
        const std::size_t row = headerRowIn(right);
        const Line header = rowIn(right, row);
        const Line other = rowIn(left, headerRowIn(left));
        if (!couldBeHeader(header) || !couldBeHeader(other) ||
            nextFullRow(right, row + 1) > right.bottom) {
            return false;
        }
        const std::string key = folded(header[indentOf(header)]);
        if ((idColumnIn(header) && (key == "id" || idColumnIn(other))) ||
            key == folded(other[indentOf(other)]) ||
            (key == "name" && namesOfColumns(other).contains(key))) {
            return idColumnIn(other) || key != "id" || namesOfColumns(other).contains("name");
        }
        for (std::size_t below = row; below <= right.bottom; ++below) {
            if (filledIn(rowIn(right, below)) > 1 && filledIn(rowIn(left, below)) == 0) {
                return true;
            }
        }
        return false;
    }

    /// Whether the row heads other columns than `header` does. `record` is the last full row above.
    bool startsTable(const CellRange& range, std::size_t row, Line header, Line record,
                     bool followsGap) const {
        const Line line = rowIn(range, row);
        const auto ids = idColumnIn(line);
        if ((!followsGap && !ids) || !couldBeHeader(line)) {
            return false;
        }
        const Names names = namesOfColumns(line);
        const Names former = namesOfColumns(header);
        const Line next = rowIn(range, nextFullRow(range, row + 1));
        if (next.empty() || std::ranges::equal(line.first(reachOf(line)),
                                               header.first(reachOf(header)), {}, folded, folded)) {
            return false;
        }
        const auto shared = std::ranges::count_if(
            names, [&](const std::string& name) { return former.contains(name); });
        if (!followsGap || shared > 1) {
            return shared > 1 || (ids == idColumnIn(header) && wordsOverNumbers(line, next) != 0);
        }
        const std::size_t key = indentOf(line);
        const bool namesNames =
            std::ranges::any_of(line.subspan(key + 1), [](const std::string& cell) {
                return folded(cell) == "name" || folded(cell) == "title";
            });
        if (ids == key || namesNames || folded(line[key]) == folded(cellAt(header, key))) {
            return true;
        }
        // One word above a number may be a record's formula. And in a transposed table, a row of
        // texts above one of numbers is as wide as the rest.
        const bool isOfOtherWidth = reachOf(line) != reachOf(header);
        const bool hasTitle = filledIn(rowIn(range, row - 1)) == 1;
        const bool mayBeFields = numbersIn(next) + 1 == filledIn(next) && !isOfOtherWidth &&
                                 numbersIn(record) == 0 && !hasTitle;
        return names.size() == filledIn(line) && !mayBeFields &&
               (wordsOverNumbers(line, next) > (isOfOtherWidth || hasTitle ? 0U : 1U) ||
                namesAColumnOfNumbers(line, record, next));
    }

    /// Whether it has a word between two numbers that is no formula, nor stands for a missing one.
    static bool namesAColumnOfNumbers(Line line, Line above, Line below) {
        static const QRegularExpression word = wholeCell(
            R"((?!(wave|level|floor|time|none|null|tbd|todo|inf\w*|varies)\z)\p{L}{2}[\p{L}_ ]*)");
        for (std::size_t column = 1; column < line.size(); ++column) {
            if (numberAt(above, column) && numberAt(below, column) && cellIs(word, line[column])) {
                return true;
            }
        }
        return false;
    }

    static std::size_t wordsOverNumbers(Line line, Line next) {
        std::size_t count = 0;
        for (std::size_t column = 0; column < line.size(); ++column) {
            const bool isWord = !line[column].empty() &&
                                line[column].find_first_of("0123456789+*") == std::string::npos;
            count += isWord && numberAt(next, column) ? 1 : 0;
        }
        return count;
    }

    std::vector<CellRange> oneBelowAnother(const CellRange& range) const {
        std::vector<CellRange> bands = {range};
        std::size_t header = headerRowIn(range);
        std::size_t record = header;
        bool followsGap = false;
        for (std::size_t row = header + 1; row <= range.bottom; ++row) {
            const Line line = rowIn(range, row);
            if (filledIn(line) < 2 || startsAsComment(line)) {
                followsGap = followsGap || filledIn(line) == 0;
                continue;
            }
            const bool namesGroups = followsGap && !idColumnIn(line) && numbersIn(line) == 0 &&
                                     filledIn(line) < filledIn(rowIn(range, row + 1)) &&
                                     idColumnIn(rowIn(range, row + 1));
            const std::size_t names = namesGroups ? row + 1 : row;
            if (startsTable(range, names, rowIn(range, header), rowIn(range, record), followsGap)) {
                const std::size_t top = startOfTitle(range, record, row);
                bands.back().bottom = top - 1;
                bands.push_back({top, range.left, range.bottom, range.right});
                header = row = names;
            }
            record = row;
            followsGap = false;
        }
        if (bands.size() > 1 && isPreamble(bands.front())) {
            bands.erase(bands.begin());
        }
        return bands;
    }

    /// What lies between the last record and the header belongs to the new table from the first
    /// blank row on.
    std::size_t startOfTitle(const CellRange& range, std::size_t record, std::size_t header) const {
        std::size_t row = record + 1;
        while (row < header && filledIn(rowIn(range, row)) != 0) {
            ++row;
        }
        return row < header ? row : std::max(record + 1, header - 1);
    }

    /// Details such as "Author, Ann" and "Version, 3".
    bool isPreamble(const CellRange& band) const {
        static const QRegularExpression label(
            R"(\b(author|version|revision|date|source|project|game|owner|status|exported|created|)"
            R"(updated|modified|edited|generated|title|autor|datum|stand)\b|:\z)",
            QRegularExpression::CaseInsensitiveOption);
        constexpr std::size_t mostRows = 12;
        const Line header = rowIn(band, headerRowIn(band));
        if (filledIn(header) != 2 || idColumnIn(header) || band.bottom - band.top >= mostRows) {
            return false;
        }
        for (std::size_t row = band.top; row <= band.bottom; ++row) {
            const Line line = rowIn(band, row);
            if (filledIn(line) == 2 &&
                label.match(QString::fromStdString(line[indentOf(line)])).hasMatch()) {
                return true;
            }
        }
        return numbersIn(header) != 0;
    }

    /// Without the titles and blank cells around it. Empty unless it has a header and a record.
    std::optional<TableArea> tableIn(const CellRange& part) const {
        const std::size_t header = headerRowIn(part);
        if (nextFullRow(part, header + 1) > part.bottom) {
            return std::nullopt;
        }
        TableArea table = {"", part};
        CellRange& range = table.range;
        range.top = nextFullRow(part, part.top);
        // One cell that is not at the edge heads a group of columns.
        if (const Line above = range.top > part.top ? rowIn(part, range.top - 1) : Line();
            filledIn(above) == 1 && indentOf(above) > indentOf(rowIn(part, header))) {
            --range.top;
        }
        for (std::size_t row = part.top; row < range.top; ++row) {
            if (const Line line = rowIn(part, row); filledIn(line) == 1) {
                table.title = line[indentOf(line)];
            }
        }
        while (filledIn(rowIn(part, range.bottom)) == 0) {
            --range.bottom;
        }
        const std::vector<CellRange> blocks = blocksIn(range);
        range.left = blocks.front().left;
        range.right = blocks.back().right;
        return table;
    }

    const Grid& grid_;
};

} // namespace

std::vector<TableArea> findTables(const Worksheet& worksheet) {
    const Lines lines = linesIn(worksheet, wholeWorksheet);
    const std::vector<TableArea> tables = lines.cells.empty()
                                              ? std::vector<TableArea>()
                                              : TableFinder(lines.cells).tablesIn(lines.range);
    return tables.size() > 1 ? tables : std::vector<TableArea>();
}

} // namespace playbench::editor

#include "editor/exchange/links/unread_rows.h"

#include "editor/exchange/sheets/row_ids.h"
#include "editor/exchange/workbooks/extract/draft_sheet.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace playbench::editor {
namespace {

/// The same for a cell and for the id or value that it would give.
std::string cellMark(const std::string& text) {
    const std::string id = idFromText(text);
    return lowerCase(id.empty() ? text : id);
}

std::string valueMark(const Json& value) {
    return cellMark(value.is_string() ? value.get<std::string>() : value.dump());
}

bool isReadAsRecord(const TableReading& reading, std::size_t row, std::size_t column) {
    const CellRange& range = reading.range;
    const std::size_t line = reading.isTransposed ? column : row;
    return row >= range.top && row <= range.bottom && column >= range.left &&
           column <= range.right && std::ranges::count(reading.headerLines, line) == 0 &&
           !std::ranges::binary_search(reading.skippedLines, line);
}

/// The cells of a file that gave no record a value, by their rows.
class UnreadCells {
public:
    UnreadCells(const ImportFile& file, const ImportPlan& imported) {
        for (const Table& table : file.tables) {
            std::vector<const TableReading*> readings;
            for (const ImportPlan& part : tablesOfPlan(imported)) {
                if (part.table == table.name) {
                    readings.push_back(&part.reading);
                }
            }
            if (table.worksheet && table.name != listsSheetName) {
                addWorksheet(*table.worksheet, readings);
            } else if (table.entries && readings.empty()) {
                addIds(table);
            }
        }
    }

    /// The name of a row that has at least `needed` of the marks; empty if there is none.
    std::string rowWith(const std::set<std::string>& marks, std::size_t needed) const {
        std::map<std::size_t, std::size_t> counts;
        for (const std::string& mark : marks) {
            const auto found = rowsByMark_.find(mark);
            if (found == rowsByMark_.end()) {
                continue;
            }
            for (const std::size_t row : found->second) {
                if (++counts[row] >= needed) {
                    return names_[row];
                }
            }
        }
        return "";
    }

private:
    void addRow(const std::set<std::string>& marks, std::size_t number, const std::string& table) {
        for (const std::string& mark : marks) {
            rowsByMark_[mark].push_back(names_.size());
        }
        names_.push_back("row " + std::to_string(number) +
                         (table.empty() ? "" : " of " + inQuotes(table)));
    }

    void addWorksheet(const Worksheet& sheet, const std::vector<const TableReading*>& readings) {
        for (std::size_t row = 0; row < sheet.cells.size(); ++row) {
            std::set<std::string> marks;
            for (std::size_t column = 0; column < sheet.cells[row].size(); ++column) {
                if (!sheet.cells[row][column].empty() &&
                    std::ranges::none_of(readings, [&](const TableReading* reading) {
                        return isReadAsRecord(*reading, row, column);
                    })) {
                    marks.insert(cellMark(sheet.cells[row][column]));
                }
            }
            if (!marks.empty()) {
                addRow(marks, row + 1, sheet.name);
            }
        }
    }

    /// The other values of a JSON list may be parts of the records that were read.
    void addIds(const Table& table) {
        const Sheet& list = *table.entries;
        const std::size_t column = std::ranges::find(list.headers, "id") - list.headers.begin();
        for (const Sheet::Row& row : list.rows) {
            if (column < row.cells.size()) {
                addRow({valueMark(row.cells[column])}, row.number, table.name);
            }
        }
    }

    std::vector<std::string> names_;
    std::map<std::string, std::vector<std::size_t>> rowsByMark_;
};

/// A record's row is known by its id or its name.
std::string unreadRowOfRecord(const UnreadCells& cells, const RecordKey& key,
                              const LinkedRecord& former) {
    std::set<std::string> marks = {cellMark(key.id)};
    if (const Json* name = findChild(*former.value, "name")) {
        marks.insert(valueMark(*name));
    }
    return cells.rowWith(marks, 1);
}

/// A wave's row is known by more than half of its values. Without numbers, any of the waves may be
/// the one that is gone.
std::string unreadRowOfWaves(const UnreadCells& cells, const LinkedRecord& former,
                             const std::string& list) {
    std::map<std::string, std::set<std::string>> waves;
    for (const std::string& pointer : former.filled) {
        const Json* value = findValue(*former.value, pointer);
        if (value != nullptr && !value->is_structured() && pointerIsWithin(pointer, list)) {
            waves[pointer.substr(0, pointer.find('/', list.size() + 1))].insert(valueMark(*value));
        }
    }
    for (const auto& [wave, marks] : waves) {
        if (std::string row = cells.rowWith(marks, marks.size() / 2 + 1); !row.empty()) {
            return row;
        }
    }
    return "";
}

bool lacksAWave(const LinkedRecord& former, const LinkedRecord& present, const std::string& list) {
    return std::ranges::any_of(former.filled, [&](const std::string& pointer) {
        return parentPointer(pointer) == list &&
               !std::ranges::binary_search(present.filled, pointer);
    });
}

} // namespace

std::map<RecordKey, std::string> findUnreadRows(const LinkPlan& plan, const ImportFile& file,
                                                const ImportPlan& imported) {
    std::map<RecordKey, std::string> unread;
    std::optional<UnreadCells> cells;
    for (const auto& [key, former] : plan.link.records) {
        const std::string& rows = plan.project.schemaOf(key.type).rows;
        const std::string list = childPointer("", rows);
        const auto present = plan.records.find(key);
        const bool isGone = present == plan.records.end();
        if (!isGone && (rows.empty() || !lacksAWave(former, present->second, list))) {
            continue;
        }
        const UnreadCells& found = cells ? *cells : cells.emplace(file, imported);
        std::string row =
            isGone ? unreadRowOfRecord(found, key, former) : unreadRowOfWaves(found, former, list);
        if (!row.empty()) {
            unread[key] = std::move(row);
        }
    }
    return unread;
}

} // namespace playbench::editor

#include "editor/exchange/sheets/records/renumbering.h"

#include "editor/exchange/sheets/records/row_contents.h"
#include "editor/project/compare/alignment.h"

namespace playbench::editor {
namespace {

/// What some columns show of the entries, and of the rows.
struct ListVersions {
    ListVersions(const RowContents& contents, const Sheet& sheet,
                 const std::vector<std::size_t>& rows, const Json& entries) {
        for (const Json& entry : entries) {
            before.push_back(contents.ofValue(entry));
        }
        for (const std::size_t row : rows) {
            after.push_back(contents.ofRow(sheet.rows[row]));
        }
    }

    bool hasMoved(std::size_t from, std::size_t to) const {
        return to < after.size() && before[from] == after[to] &&
               (to >= before.size() || before[to] != after[to]);
    }

    Json before = Json::array();
    Json after = Json::array();
};

/// One row alone that equals another entry is rather a copy.
std::set<std::size_t> placesOfMovedRows(const ListVersions& lists) {
    const Origins origins = alignEntries(lists.before, lists.after);
    std::set<std::size_t> places;
    std::size_t moved = 0;
    for (std::size_t index = 0; index < origins.size(); ++index) {
        if (const auto origin = origins[index]; origin && lists.hasMoved(*origin, index)) {
            places.insert({index, *origin});
            ++moved;
        }
    }
    return moved > 1 ? places : std::set<std::size_t>();
}

} // namespace

std::set<std::size_t> renumberedPlaces(const Matching& matching, const Sheet& sheet,
                                       const std::vector<std::size_t>& rows, const Json& entries) {
    const RowContents whole(matching, sheet);
    std::set<std::size_t> places = placesOfMovedRows({whole, sheet, rows, entries});
    if (rows.size() == entries.size()) {
        return places;
    }
    // Rows that were also edited show it by a value that has left a blank, and is as much further
    // down as the list has grown.
    for (const std::size_t column : whole.columns()) {
        const ListVersions lists({matching, sheet, {column}}, sheet, rows, entries);
        for (std::size_t from = 0; from < std::min(rows.size(), entries.size()); ++from) {
            const std::size_t to = from + rows.size() - entries.size();
            if (sheet.rows[rows[from]].cells[column].is_null() &&
                lists.before[from] != lists.after[from] && lists.hasMoved(from, to)) {
                places.insert({from, to});
            }
        }
    }
    return places;
}

} // namespace playbench::editor

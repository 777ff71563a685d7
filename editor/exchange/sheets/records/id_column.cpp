#include "editor/exchange/sheets/records/id_column.h"

#include "editor/exchange/sheets/records/row_identifier.h"
#include "editor/project/refactor/type_outline.h"

#include <algorithm>
#include <set>

namespace playbench::editor {
namespace {

/// False for a category, which is repeated or else written once for each group of rows.
bool tellsRowsApart(const Sheet& sheet, std::size_t column) {
    std::set<Json> seen;
    const bool hasRepeats = std::ranges::any_of(sheet.rows, [&](const Sheet::Row& row) {
        return !row.cells[column].is_null() && !seen.insert(row.cells[column]).second;
    });
    return !hasRepeats && seen.size() * 3 > sheet.rows.size() * 2;
}

std::size_t firstColumnOrNames(const Matching& matching, const Sheet& sheet, std::size_t first) {
    const auto names = matching.nameColumn();
    if (!names || sheet.isBlank(*names)) {
        return first;
    }
    const SheetLayout::Target& target = matching.targets[first];
    const schema::Node* node = target.node;
    const bool isAValue =
        node != nullptr && (node->minimum || node->maximum || node->formula || node->choices ||
                            isCommonField(lastStep(target.pointer)));
    return isAValue || (!tellsRowsApart(sheet, first) && tellsRowsApart(sheet, *names)) ? *names
                                                                                        : first;
}

/// How many of the first rows have the id of a record in the column. Where the column is a field,
/// that record must have the same there, which one that the row only refers to has not.
std::size_t ownIdsIn(const Matching& matching, const Sheet& sheet, const std::string& type,
                     std::size_t column) {
    constexpr std::size_t mostTried = 50;
    const std::string& pointer = matching.targets[column].pointer;
    const auto tried = std::span(sheet.rows).first(std::min(sheet.rows.size(), mostTried));
    return std::ranges::count_if(tried, [&](const Sheet::Row& row) {
        const std::string id = idInCell(row.cells[column]);
        const RecordPtr record = matching.project.find({type, id});
        const Json* field = record && record->value ? findValue(*record->value, pointer) : nullptr;
        return field != nullptr && (pointer.empty() || idInCell(*field) == id);
    });
}

} // namespace

std::optional<std::size_t> columnInPlaceOfIds(const Matching& matching, const Sheet& sheet,
                                              const std::string& type) {
    const auto first = sheet.firstFilledColumn();
    if (!first) {
        return std::nullopt;
    }
    const std::size_t usual = firstColumnOrNames(matching, sheet, *first);
    if (ownIdsIn(matching, sheet, type, usual) != 0) {
        return usual;
    }
    for (std::size_t column = 0; column < sheet.headers.size(); ++column) {
        if (!matching.targets[column].pointer.empty() &&
            ownIdsIn(matching, sheet, type, column) != 0 && tellsRowsApart(sheet, column)) {
            return column;
        }
    }
    return usual;
}

} // namespace playbench::editor

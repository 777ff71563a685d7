#include "editor/exchange/sheets/reading/orientation.h"

#include "editor/exchange/sheets/reading/header.h"
#include "editor/project/cells/cell_text.h"
#include "runtime/base/wording.h"

#include <algorithm>

namespace playbench::editor {
namespace {

/// The first rows that have a label in one column, and values after it.
struct LabelledRows {
    LabelledRows(const Grid& grid, std::size_t column) {
        constexpr std::size_t mostRows = 200;
        for (const Cells& row : std::span(grid).first(std::min(grid.size(), mostRows))) {
            if (reachOf(row) > column + 1 && !row[column].empty() && !startsAsComment(row)) {
                labels.push_back(row[column]);
                values.push_back(Line(row).subspan(column + 1));
            }
        }
    }

    Line valuesOf(std::string_view label) const {
        const auto found = std::ranges::find(labels, label, folded);
        return found != labels.end() ? values[found - labels.begin()] : Line();
    }

    Cells labels;
    std::vector<Line> values;
};

/// Whether most names hold their id, as "Cave bat" does "bat", or the ids are mere numbers.
bool namesGoWithIds(Line names, Line ids) {
    std::size_t alike = 0;
    for (std::size_t column = 0; column < ids.size(); ++column) {
        const std::string id = folded(ids[column]);
        const bool isInName = folded(cellAt(names, column)).find(id) != std::string::npos;
        alike += !id.empty() && (isInName || numberAt(ids, column)) ? 1 : 0;
    }
    return alike * 2 > filledIn(ids);
}

/// Whether the first row is "id" or "name" and then names, and the labels below are the usual
/// stats, or are in lower case like that corner and unlike those names.
bool labelsSoundLikeFields(const LabelledRows& rows, bool hasNumbers) {
    static const QRegularExpression stat =
        wholeCell("(max.?|move.?)?(hp|mp|health|mana|speed|damage|attack|defen[cs]e|armou?r|price|"
                  "cost|weight|"
                  "range|cooldown|xp|level)");
    static const QRegularExpression column = wholeCell(
        R"(.*(base|min|max|value|default|growth|start|cap|per\W|per_|desc|note|unit|type|kind|)"
        R"(name|icon|text|formula|bonus|\d).*)");
    if (rows.labels.size() < 3 || filledIn(rows.values.front()) < 2) {
        return false;
    }
    const std::string& corner = rows.labels.front();
    const Line labels = Line(rows.labels).subspan(1);
    const auto isStat = [](const std::string& cell) { return cellIs(stat, cell); };
    const auto isLowerCase = [](const std::string& cell) { return cell == lowerCase(cell); };
    if ((folded(corner) != "id" && folded(corner) != "name") ||
        std::ranges::any_of(rows.values.front(), [&](const std::string& cell) {
            return isStat(cell) || cellIs(column, cell);
        })) {
        return false;
    }
    return std::ranges::count_if(labels, isStat) * 2 > std::ssize(labels) ||
           (!hasNumbers && corner == "name" && std::ranges::all_of(labels, isLowerCase) &&
            std::ranges::none_of(rows.values.front(), isLowerCase));
}

RecordsLie orientationByValues(const LabelledRows& rows) {
    bool hasNumbers = false;
    bool hasTextAfterNumbers = false;
    for (const Line values : rows.values) {
        const std::size_t numbers = numbersIn(values);
        if (numbers != 0 && numbers != filledIn(values)) {
            return RecordsLie::InRows;
        }
        hasTextAfterNumbers =
            hasTextAfterNumbers || (hasNumbers && numbers == 0 && filledIn(values) > 1);
        hasNumbers = hasNumbers || numbers != 0;
    }
    const Line ids = rows.valuesOf("id");
    const Line names = rows.valuesOf("name");
    if (!ids.empty() && !names.empty() && numbersIn(names) == 0) {
        if (namesGoWithIds(names, ids) || (hasNumbers && filledIn(ids) > 1)) {
            return RecordsLie::InColumns;
        }
        return filledIn(ids) > 1 ? RecordsLie::PerhapsInColumns : RecordsLie::InRows;
    }
    return hasTextAfterNumbers || labelsSoundLikeFields(rows, hasNumbers)
               ? RecordsLie::PerhapsInColumns
               : RecordsLie::InRows;
}

} // namespace

RecordsLie orientationOf(const Grid& grid, std::size_t headerRow, const IsKnown& isKnown) {
    const Cells& header = grid[headerRow];
    // Either way round, a last column may hold notes.
    const bool endsInNotes = filledIn(header) > 2 && folded(header[reachOf(header) - 1]) == "notes";
    const std::size_t across =
        fieldsNamedIn(Line(header).first(reachOf(header) - (endsInNotes ? 1 : 0)), isKnown);
    if (across > 1 && across * 2 > filledIn(header)) {
        return RecordsLie::InRows;
    }
    // The corner may be blank, and a column of groups or notes may come before that of the fields.
    constexpr std::size_t mostTried = 3;
    const std::size_t corner = indentOf(header);
    const std::size_t first = corner > 0 ? corner - 1 : 0;
    for (std::size_t column = first; column < first + mostTried; ++column) {
        const LabelledRows rows(grid, column);
        const std::size_t down = fieldsNamedIn(rows.labels, isKnown);
        const bool cornerIsAllThatRowNames =
            across == 0 || (across == 1 && isKnown(cellAt(header, column)));
        if (down > 1 && down * 2 >= rows.labels.size() &&
            (cornerIsAllThatRowNames || down > across + 1)) {
            return RecordsLie::InColumns;
        }
    }
    const bool namesFieldsAcross =
        across > 1 || std::ranges::count(Line(header).subspan(corner + 1), "name", folded) != 0;
    return namesFieldsAcross ? RecordsLie::InRows : orientationByValues(LabelledRows(grid, corner));
}

} // namespace playbench::editor

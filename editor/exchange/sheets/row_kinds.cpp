#include "editor/exchange/sheets/row_kinds.h"

#include "editor/project/cells/cell_text.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

namespace playbench::editor {
namespace {

bool isFilled(const std::string& cell) {
    return !cell.empty();
}

std::optional<double> numberIn(const Cells& row, std::size_t column) {
    const NumberReadings readings =
        column < row.size() ? readingsOf(row[column]) : NumberReadings();
    return readings.withPoint ? readings.withPoint : readings.withComma;
}

bool isComment(const Cells& row, const Cells& header) {
    if (header.front().starts_with('#')) {
        return row.front() == header.front();
    }
    return filledIn(row) == 1 && (row.front().starts_with('#') || row.front().starts_with("//") ||
                                  row.front().starts_with("```"));
}

bool namesTypes(const Cells& row) {
    static const std::set<std::string> names = {"int",    "integer", "long",   "float",
                                                "double", "number",  "string", "str",
                                                "text",   "bool",    "boolean"};
    return filledIn(row) > 1 && std::ranges::all_of(row, [](const std::string& cell) {
               return cell.empty() || names.contains(folded(cell));
           });
}

/// No id, and only short words, each above a number.
bool namesUnits(const Cells& row, const Cells& next) {
    constexpr std::size_t longestUnit = 12;
    for (std::size_t column = 0; column < row.size(); ++column) {
        if (isFilled(row[column]) && (column == 0 || row[column].size() > longestUnit ||
                                      numberIn(row, column) || !numberIn(next, column))) {
            return false;
        }
    }
    return true;
}

/// A record may be called "total", so some column has to add up too.
bool holdsTotals(std::span<const Cells> above, const Cells& row) {
    static const std::set<std::string> names = {"total", "totals", "grandtotal", "sum",
                                                "summe", "gesamt", "somme",      "totale"};
    if (!names.contains(folded(*std::ranges::find_if(row, isFilled))) ||
        numbersIn(row) + 1 != filledIn(row)) {
        return false;
    }
    for (std::size_t column = 0; column < row.size(); ++column) {
        double sum = 0;
        for (const Cells& other : above) {
            sum += numberIn(other, column).value_or(0);
        }
        if (above.size() > 1 && sum != 0 &&
            std::fabs(numberIn(row, column).value_or(0) / sum - 1) < 1e-3) {
            return true;
        }
    }
    return false;
}

} // namespace

std::size_t filledIn(const Cells& row) {
    return std::ranges::count_if(row, isFilled);
}

std::size_t reachOf(const Cells& row) {
    return std::ranges::find_if(row.rbegin(), row.rend(), isFilled).base() - row.begin();
}

std::size_t numbersIn(const Cells& row) {
    return std::ranges::count_if(row, [&](const std::string& cell) {
        return numberIn(row, &cell - row.data()).has_value();
    });
}

std::size_t findHeader(const Grid& grid, const std::function<bool(const std::string&)>& isKnown) {
    constexpr std::size_t mostAbove = 40;
    const std::span<const Cells> rest(std::ranges::find_if(grid, filledIn), grid.end());
    const auto top = rest.first(std::min(rest.size(), mostAbove));
    const auto knownIn = [&](const Cells& row) {
        return std::ranges::count_if(
            row, [&](const std::string& cell) { return isFilled(cell) && isKnown(cell); });
    };
    if (const Cells& best = *std::ranges::max_element(top, {}, knownIn); knownIn(best) > 1) {
        return &best - grid.data();
    }
    const Cells& fullest = *std::ranges::max_element(top, {}, filledIn);
    const std::size_t most = filledIn(fullest);
    const auto isFullEnough = [&](const Cells& row) {
        const std::size_t filled = filledIn(row);
        return filled * 4 > most * 3 || (filled * 2 > most && reachOf(row) >= reachOf(fullest)) ||
               (filled > 1 && knownIn(row) != 0);
    };
    return &*std::ranges::find_if(top, isFullEnough) - grid.data();
}

std::string reasonToSkip(const Grid& grid, std::size_t header, std::size_t row,
                         bool isAboveAllRecords) {
    const Cells& cells = grid[row];
    const auto next =
        std::find_if(grid.begin() + static_cast<std::ptrdiff_t>(row) + 1, grid.end(), filledIn);
    if (isComment(cells, grid[header])) {
        return "a comment";
    }
    if (std::ranges::equal(std::span(cells).first(reachOf(cells)),
                           std::span(grid[header]).first(reachOf(grid[header])))) {
        return "the header again";
    }
    if (isAboveAllRecords &&
        (namesTypes(cells) || (next != grid.end() && namesUnits(cells, *next)))) {
        return "it names types or units";
    }
    return next == grid.end() &&
                   holdsTotals(std::span(grid).subspan(header + 1, row - header - 1), cells)
               ? "it holds totals"
               : "";
}

} // namespace playbench::editor

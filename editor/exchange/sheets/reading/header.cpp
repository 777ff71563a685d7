#include "editor/exchange/sheets/reading/header.h"

#include "editor/project/cells/cell_text.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace playbench::editor {
namespace {

constexpr std::size_t mostHeaderLines = 4;

/// Whether the first is itself the header, of a table that has "id" as one of its keys.
bool headsKeysDownTo(const Grid& grid, std::size_t first, std::size_t line) {
    static const std::set<std::string> names = {"key", "name", "field", "property", "setting"};
    const auto between = std::span(grid).subspan(first, line - first);
    return filledIn(grid[first]) >= filledIn(grid[line]) &&
           std::ranges::all_of(between, filledIn) &&
           names.contains(folded(grid[first][indentOf(grid[first])]));
}

/// Among lines that are full enough, passes over comments and the details of an export.
std::size_t firstAfterPreamble(const Grid& grid, const std::vector<std::size_t>& candidates,
                               const IsKnown& isKnown) {
    constexpr std::size_t mostPassedOver = 3;
    std::vector<std::size_t> plain;
    for (const std::size_t line : candidates) {
        const Cells& cells = grid[line];
        const auto ids = idColumnIn(cells);
        if (ids && isKnown(cells[*ids]) && numbersIn(cells) == 0) {
            return !plain.empty() && headsKeysDownTo(grid, plain.front(), line) ? plain.front()
                                                                                : line;
        }
        const bool namesAField = fieldsNamedIn(cells, isKnown) != 0;
        if (namesAField && plain.empty()) {
            return line;
        }
        if (!startsAsComment(cells)) {
            plain.push_back(line);
        }
        if (plain.size() > mostPassedOver) {
            break;
        }
    }
    // A header may itself be written as a comment, and then a record comes first.
    return plain.empty() || numbersIn(grid[plain.front()]) != 0 ? candidates.front()
                                                                : plain.front();
}

/// Whether the line is a header, and the fullest only a record with a note past its last column.
bool headsLinesWithNotes(const Grid& grid, std::size_t line, const Cells& fullest) {
    constexpr std::size_t mostCompared = 40;
    const Cells& names = grid[line];
    const auto below =
        std::span(grid).subspan(line + 1, std::min(mostCompared, grid.size() - line - 1));
    if (filledIn(names) < 2 || numbersIn(names) != 0 || startsAsComment(names) || below.empty() ||
        filledIn(below.front()) < 2 || indentOf(names) + filledIn(names) != reachOf(names)) {
        return false;
    }
    const auto longer = std::ranges::count_if(
        below, [&](const Cells& cells) { return reachOf(cells) > reachOf(names); });
    const std::array signs = {filledIn(names) * 2 > filledIn(fullest),
                              numbersIn(below.front()) != 0, longer * 2 <= std::ssize(below)};
    return std::ranges::count(signs, true) > 1;
}

class HeaderReader {
public:
    HeaderReader(const Lines& lines, std::size_t line, const IsKnown& isKnown)
        : lines_(lines), isKnown_(isKnown), first_(line), last_(line) {}

    TableHeader read() {
        takeInMergedLines();
        while (hasRoom() && continuesBelow()) {
            ++last_;
        }
        TableHeader header = named();
        while (hasRoom() && mayContinueAbove()) {
            --first_;
            TableHeader taller = named();
            if (taller.names == header.names && !headsGroups(first_)) {
                break;
            }
            header = std::move(taller);
        }
        return header;
    }

private:
    bool hasRoom() const { return last_ - first_ + 1 < mostHeaderLines; }

    void takeInMergedLines() {
        const std::size_t line = first_;
        for (const CellRange& merged : lines_.merged) {
            if (merged.top <= line && line <= merged.bottom &&
                merged.bottom - merged.top < mostHeaderLines &&
                !cellAt(lines_.cells[merged.top], merged.left).empty()) {
                first_ = std::min(first_, merged.top);
                last_ = std::max(last_, merged.bottom);
            }
        }
    }

    /// Whether the next line has only names, and each under a cell that heads several columns.
    bool continuesBelow() const {
        const Line below = last_ + 1 < lines_.cells.size() ? lines_.cells[last_ + 1] : Line();
        const Line above = lines_.cells[last_];
        if (filledIn(below) < 2 || numbersIn(below) != 0 || startsAsComment(below) ||
            indentOf(below) < indentOf(above) || (indentOf(below) == 0 && idColumnIn(above) == 0)) {
            return false;
        }
        for (std::size_t column = 0; column < below.size(); ++column) {
            const bool isNamed = !cellAt(above, column).empty();
            const bool startsGroup =
                cellAt(above, column + 1).empty() && !cellAt(below, column + 1).empty();
            if (!below[column].empty() && (isNamed ? !startsGroup : below[column - 1].empty())) {
                return false;
            }
        }
        return true;
    }

    bool headsGroups(std::size_t line) const {
        return std::ranges::any_of(lines_.merged, [&](const CellRange& merged) {
            return merged.top == line && merged.right > merged.left;
        });
    }

    /// A single cell at the table's edge is a title, unless it is merged over only a part.
    bool mayContinueAbove() const {
        const Line above = first_ > 0 ? lines_.cells[first_ - 1] : Line();
        const Line names = lines_.cells[first_];
        if (filledIn(above) == 0 || numbersIn(above) != 0 || startsAsComment(above)) {
            return false;
        }
        return filledIn(above) > 1 || indentOf(above) > indentOf(names) ||
               (indentOf(above) < indentOf(names) && idColumnIn(above)) ||
               std::ranges::any_of(lines_.merged, [&](const CellRange& merged) {
                   return merged.top + 1 == first_ && merged.right > merged.left &&
                          merged.right + 1 < reachOf(names) && idColumnIn(names) > merged.right;
               });
    }

    /// The line with each group's name over all its columns. Without merged cells, as in CSV, a
    /// group goes on over blank cells for as long as there are names below.
    Cells spread(std::size_t line, std::size_t width) const {
        Cells cells = lines_.cells[line];
        cells.resize(width);
        if (line == last_) {
            return cells;
        }
        for (const CellRange& merged : lines_.merged) {
            for (std::size_t column = merged.left + 1;
                 merged.top == line && column <= merged.right && column < width &&
                 cells[column].empty();
                 ++column) {
                cells[column] = cells[merged.left];
            }
        }
        const Line below = lines_.cells[last_];
        for (std::size_t column = headsGroups(line) ? width : 1; column < width; ++column) {
            const bool startsOuterGroup =
                line > first_ && !cellAt(lines_.cells[line - 1], column).empty();
            if (cells[column].empty() && !startsOuterGroup && !cellAt(below, column).empty() &&
                !cellAt(below, column - 1).empty()) {
                cells[column] = cells[column - 1];
            }
        }
        return cells;
    }

    /// For each column, its texts from the top down.
    Grid paths() const {
        std::size_t width = 0;
        for (std::size_t line = first_; line <= last_; ++line) {
            width = std::max(width, lines_.cells[line].size());
        }
        Grid paths(width);
        for (std::size_t line = first_; line <= last_; ++line) {
            const Cells cells = spread(line, width);
            for (std::size_t column = 0; column < width; ++column) {
                if (!cells[column].empty()) {
                    paths[column].push_back(cells[column]);
                }
            }
        }
        return paths;
    }

    /// The longest path of groups with which the last text names a field; empty if there is none.
    std::string groupOfField(const Cells& path) const {
        std::string longest;
        std::string group;
        for (std::size_t step = path.size() - 1; step-- > 0;) {
            group.insert(0, group.empty() ? path[step] : path[step] + ".");
            if (isKnown_(std::string(group).append(".").append(path.back()))) {
                longest = group;
            }
        }
        return longest;
    }

    /// Whether a column is named in an upper line alone, beside the groups.
    bool namesColumnsBesideGroups(const Grid& paths) const {
        return std::ranges::any_of(paths, [&](const Cells& path) {
            return path.size() == 1 && cellAt(lines_.cells[last_], &path - paths.data()).empty();
        });
    }

    /// A group is part of a name if together they are a field, if only it tells columns apart, or
    /// if it stands among the names. Otherwise it is there for the eye, as "Combat" over "damage".
    TableHeader named() const {
        const Grid all = paths();
        const auto groupIn = [](const Cells& path) {
            return path.size() > 1 ? path[path.size() - 2] : "";
        };
        std::map<std::string, std::set<std::string>> groupsByName;
        for (const Cells& path : all) {
            groupsByName[path.empty() ? "" : folded(path.back())].insert(groupIn(path));
        }
        std::set<std::string> needed;
        for (auto& [name, groups] : groupsByName) {
            if (groups.size() > 1 && !name.empty()) {
                needed.merge(groups);
            }
        }
        const bool groupsAreNames = namesColumnsBesideGroups(all);
        TableHeader header = {first_, last_};
        for (const Cells& path : all) {
            std::string group = path.empty() ? "" : groupOfField(path);
            if (group.empty() && path.size() > 1 && !idColumnIn(path) &&
                (needed.contains(groupIn(path)) || (groupsAreNames && !isKnown_(path.back())))) {
                group = groupIn(path);
            }
            header.names.push_back(group.empty() ? "" : group + ".");
            header.names.back() += path.empty() ? "" : path.back();
            header.groups.push_back(std::move(group));
        }
        return header;
    }

    const Lines& lines_;
    const IsKnown& isKnown_;
    std::size_t first_;
    std::size_t last_;
};

} // namespace

std::size_t fieldsNamedIn(Line line, const IsKnown& isKnown) {
    constexpr std::size_t mostTried = 2000;
    std::set<std::string> names;
    for (const std::string& cell : line.first(std::min(line.size(), mostTried))) {
        if (!cell.empty() && isKnown(cell)) {
            names.insert(folded(cell));
        }
    }
    return names.size();
}

std::size_t findHeaderLine(const Grid& grid, const IsKnown& isKnown) {
    constexpr std::size_t mostAbove = 40;
    std::vector<std::size_t> top;
    for (std::size_t line = 0; line < grid.size() && top.size() < mostAbove; ++line) {
        if (filledIn(grid[line]) != 0) {
            top.push_back(line);
        }
    }
    const auto fit = [&](std::size_t line) {
        return std::pair(fieldsNamedIn(grid[line], isKnown), !startsAsComment(grid[line]));
    };
    // A former header that was switched off may name more fields than the present one.
    const std::size_t best = std::ranges::max(top, {}, [&](std::size_t line) {
        const auto [fields, isPlain] = fit(line);
        return std::pair(fields > 1 && isPlain, fields);
    });
    if (fit(best).first > 1) {
        return best;
    }
    const Cells& fullest = grid[std::ranges::max(top, {}, [&](std::size_t line) {
        return std::pair(!startsAsComment(grid[line]), filledIn(grid[line]));
    })];
    const std::size_t most = filledIn(fullest);
    std::erase_if(top, [&](std::size_t line) {
        const std::size_t filled = filledIn(grid[line]);
        const bool isFullEnough = filled * 4 > most * 3 ||
                                  (filled * 2 > most && reachOf(grid[line]) >= reachOf(fullest)) ||
                                  (filled > 1 && fit(line).first != 0);
        return !isFullEnough && !headsLinesWithNotes(grid, line, fullest);
    });
    return firstAfterPreamble(grid, top, isKnown);
}

TableHeader headerAround(const Lines& lines, std::size_t line, const IsKnown& isKnown) {
    return HeaderReader(lines, line, isKnown).read();
}

} // namespace playbench::editor

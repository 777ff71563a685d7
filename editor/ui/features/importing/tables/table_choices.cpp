#include "editor/ui/features/importing/tables/table_choices.h"

#include <algorithm>
#include <functional>

namespace playbench::editor::ui {

void TableEntry::setType(const std::string& type) {
    mapping.type = type;
    mapping.columns.clear();
    hasChosenType = !type.empty();
    isTicked = true;
    reread();
}

void TableEntry::setRange(const std::string& range) {
    const auto cells = CellRange::parse(range);
    mapping.range = cells ? cells->name() : range;
    mapping.headerRow = 0;
    isTicked = true;
    reread();
}

void TableEntry::setReading(const Mapping& reading) {
    // The number of a row says nothing about which column is the header.
    const bool isTurned = reading.records != mapping.records && mapping.headerRow != 0;
    mapping.records = reading.records;
    mapping.headerRow = isTurned ? 0 : reading.headerRow;
    mapping.skipRows = reading.skipRows;
    reread();
}

void TableEntry::reread() {
    needsType = !hasChosenType;
    needsFields = true;
}

Mapping TableChoices::mapping() const {
    Mapping all = shared;
    for (const TableEntry& entry : tables) {
        if (entry.isTicked) {
            all.tables.push_back(entry.mapping);
        }
    }
    return tables.size() == 1 ? combined(shared, tables.front().mapping) : all;
}

std::size_t TableChoices::mark(const std::string& sheet, const CellRange& range) {
    TableEntry marked = {.mapping = {.table = sheet, .range = range.name()}, .isTicked = true};
    const auto isReplaced = [&](const TableEntry& entry) {
        return shareCells(entry.mapping, marked.mapping);
    };
    if (std::ranges::count_if(tables, isReplaced) == 1) {
        const TableEntry& former = *std::ranges::find_if(tables, isReplaced);
        marked.mapping.type = former.mapping.type;
        marked.mapping.columns = former.mapping.columns;
        marked.mapping.records = former.mapping.records;
        marked.hasChosenType = former.hasChosenType;
    }
    marked.reread();
    // The list keeps the order of the sheets, and within one that of reading.
    auto place = std::ranges::find(tables, sheet,
                                   [](const TableEntry& entry) { return entry.mapping.table; });
    std::size_t index = place - tables.begin();
    for (; place != tables.end() && place->mapping.table == sheet; ++place) {
        const CellRange other = place->range().value_or(CellRange());
        const bool isBefore = std::tie(other.top, other.left) < std::tie(range.top, range.left);
        index += isBefore && !isReplaced(*place) ? 1 : 0;
    }
    std::erase_if(tables, isReplaced);
    index = std::min(index, tables.size());
    tables.insert(tables.begin() + static_cast<std::ptrdiff_t>(index), marked);
    return index;
}

void TableChoices::forget(std::string_view sheet) {
    // The name may be that in one of the entries.
    std::erase_if(tables, [name = std::string(sheet)](const TableEntry& entry) {
        return entry.mapping.table == name;
    });
    needsTables = true;
}

void TableChoices::reread() {
    std::erase_if(tables, std::not_fn(&TableEntry::hasChosenType));
    std::ranges::for_each(tables, &TableEntry::reread);
    needsTables = true;
}

void TableChoices::load(const Mapping& saved) {
    shared = {.encoding = saved.encoding,
              .delimiter = saved.delimiter,
              .decimal = saved.decimal,
              .clearBlanks = saved.clearBlanks,
              .fillRequired = saved.fillRequired,
              .createMissing = saved.createMissing};
    loaded = saved;
}

bool shareCells(const Mapping& one, const Mapping& other) {
    const auto first = CellRange::parse(one.range);
    const auto second = CellRange::parse(other.range);
    return one.table == other.table &&
           (!first || !second ||
            (first->top <= second->bottom && second->top <= first->bottom &&
             first->left <= second->right && second->left <= first->right));
}

} // namespace playbench::editor::ui

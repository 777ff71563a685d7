#include "editor/exchange/links/table_places.h"

#include "runtime/base/wording.h"

#include <algorithm>

namespace playbench::editor {
namespace {

/// How many columns beside a range are searched for one that has left it.
constexpr std::size_t farthestColumnShift = 64;

template <class AnyMapping>
std::span<AnyMapping> tablesOfMapping(AnyMapping& mapping) {
    return mapping.tables.empty() ? std::span(&mapping, 1) : std::span(mapping.tables);
}

/// The ranges of the tables that are recognised in the sheet which `table` reads.
std::vector<std::string> rangesBeside(const Project& project, const ImportFile& file,
                                      const Mapping& mapping, const Mapping& table) {
    const Mapping plain = {
        .encoding = mapping.encoding, .delimiter = mapping.delimiter, .decimal = mapping.decimal};
    const std::string& sheet = table.table.empty() ? mapping.table : table.table;
    std::vector<std::string> ranges;
    for (const Mapping& found : suggestTables(project, file, plain)) {
        if (sheet.empty() || found.table == sheet) {
            ranges.push_back(found.range);
        }
    }
    return ranges;
}

std::vector<TableOrder> ordersOfTables(const Project& project, const ImportFile& file,
                                       const Mapping& mapping) {
    std::vector<TableOrder> orders;
    for (const Mapping& table : tablesOfMapping(mapping)) {
        const auto ranges = table.range.empty() ? std::vector<std::string>()
                                                : rangesBeside(project, file, mapping, table);
        const auto own = std::ranges::find(ranges, table.range);
        orders.push_back(
            own == ranges.end()
                ? TableOrder()
                : TableOrder{static_cast<std::size_t>(own - ranges.begin()) + 1, ranges.size()});
    }
    const bool isNeeded =
        std::ranges::any_of(orders, [](const TableOrder& order) { return order.number != 0; });
    return isNeeded ? orders : std::vector<TableOrder>();
}

/// The whole mapping of one of the link's tables. Empty unless its range was marked by hand.
std::optional<Mapping> markedTable(const FileLink& link, std::size_t index) {
    Mapping table = combined(link.mapping, tablesOfMapping(link.mapping)[index]);
    table.tables.clear();
    const bool isFoundByOrder = index < link.orders.size() && link.orders[index].number != 0;
    return !isFoundByOrder && CellRange::parse(table.range) ? std::optional(table) : std::nullopt;
}

/// The fields that have a column in a range.
struct RangeFields {
    CellRange range;
    bool isTransposed = false;
    /// Sorted. A field that has two columns is here twice.
    std::vector<std::string> fields = {};

    std::size_t countAmong(const std::vector<std::string>& wanted) const {
        return std::ranges::count_if(wanted, [&](const std::string& field) {
            return std::ranges::binary_search(fields, field);
        });
    }
};

std::optional<RangeFields> fieldsInRange(const Project& project, const ImportFile& file,
                                         Mapping table, const CellRange& range) {
    // The first rows are enough to find the header by.
    constexpr std::size_t sampleRows = 500;
    CellRange sample = range;
    sample.bottom = std::min(range.bottom, range.top + table.headerRow + sampleRows);
    table.range = sample.name();
    const auto plan = planImport(project, file, table);
    if (!plan) {
        return std::nullopt;
    }
    RangeFields found = {range, plan->reading.isTransposed};
    for (const ImportPlan::Column& column : plan->columns) {
        if (!column.field.empty()) {
            found.fields.push_back(column.field);
        }
    }
    std::ranges::sort(found.fields);
    return found;
}

/// `present` with one side moved to this far beyond that of `marked`; empty past the sheet's edge.
std::optional<CellRange> widenedRange(const RangeFields& present, const CellRange& marked,
                                      std::size_t distance, bool isAtStart) {
    const auto first = present.isTransposed ? &CellRange::top : &CellRange::left;
    const auto last = present.isTransposed ? &CellRange::bottom : &CellRange::right;
    if (isAtStart ? marked.*first < distance : marked.*last == CellRange::endless) {
        return std::nullopt;
    }
    CellRange range = present.range;
    range.*(isAtStart ? first : last) =
        isAtStart ? marked.*first - distance : marked.*last + distance;
    return range;
}

/// Takes in the nearest columns that have `wanted` fields. A range that would have a field twice
/// has reached another table.
RangeFields withColumnsBeside(const Project& project, const ImportFile& file, const Mapping& table,
                              RangeFields present, const std::vector<std::string>& wanted) {
    const CellRange marked = present.range;
    for (std::size_t distance = 1; distance <= farthestColumnShift; ++distance) {
        for (const bool isAtStart : {true, false}) {
            const std::size_t count = present.countAmong(wanted);
            const auto range = count < wanted.size()
                                   ? widenedRange(present, marked, distance, isAtStart)
                                   : std::nullopt;
            const auto wider = range ? fieldsInRange(project, file, table, *range) : std::nullopt;
            if (wider && wider->countAmong(wanted) > count &&
                std::ranges::adjacent_find(wider->fields) == wider->fields.end()) {
                present = *wider;
            }
        }
    }
    return present;
}

Diagnostic warningOfWiderRange(const CellRange& marked, const CellRange& wider,
                               const std::string& fileName) {
    return {"range-widened",
            Severity::Warning,
            "A linked column has moved out of " + marked.name() + ", so the link now reads " +
                wider.name() + ".",
            {},
            fileName};
}

} // namespace

void noteTablePlaces(const Project& project, FileLink& link, const ImportFile& file) {
    link.orders = ordersOfTables(project, file, link.mapping);
    link.fields.clear();
    followColumns(project, link, file);
}

std::vector<Diagnostic> followColumns(const Project& project, FileLink& link,
                                      const ImportFile& file) {
    std::vector<Diagnostic> warnings;
    const auto tables = tablesOfMapping(link.mapping);
    for (std::size_t index = 0; index < tables.size(); ++index) {
        const auto table = markedTable(link, index);
        const auto marked = table ? CellRange::parse(table->range) : std::nullopt;
        if (!table || !marked) {
            continue;
        }
        link.fields.resize(tables.size());
        const RangeFields present = withColumnsBeside(
            project, file, *table,
            fieldsInRange(project, file, *table, *marked).value_or(RangeFields{*marked}),
            link.fields[index]);
        link.fields[index] = present.fields;
        if (present.range != *marked) {
            tables[index].range = present.range.name();
            warnings.push_back(warningOfWiderRange(*marked, present.range, file.name));
        }
    }
    return warnings;
}

Result<Mapping> presentMapping(const Project& project, const FileLink& link,
                               const ImportFile& file) {
    Mapping mapping = link.mapping;
    const auto tables = tablesOfMapping(mapping);
    for (std::size_t index = 0; index < std::min(tables.size(), link.orders.size()); ++index) {
        const auto [number, count] = link.orders[index];
        if (number == 0) {
            continue;
        }
        const auto ranges = rangesBeside(project, file, link.mapping, tables[index]);
        if (ranges.size() != count || number > count) {
            return Error{file.name + ": The sheet that held " + tables[index].range + " had " +
                         countOf(count, "table") + " when it was linked, and has " +
                         std::to_string(ranges.size()) +
                         " now. Import and link it again, to say which is which."};
        }
        tables[index].range = ranges[number - 1];
    }
    return mapping;
}

bool hasFixedRange(const FileLink& link) {
    const auto tables = tablesOfMapping(link.mapping);
    for (std::size_t index = 0; index < tables.size(); ++index) {
        const auto range = CellRange::parse(tables[index].range);
        if (range && (range->bottom != CellRange::endless || tables[index].records == "columns") &&
            (index >= link.orders.size() || link.orders[index].number == 0)) {
            return true;
        }
    }
    return false;
}

} // namespace playbench::editor

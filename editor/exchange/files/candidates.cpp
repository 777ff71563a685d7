#include "editor/exchange/files/candidates.h"

#include "editor/exchange/sheets/reading/table_areas.h"
#include "editor/project/cells/cell_text.h"
#include "runtime/base/wording.h"

namespace playbench::editor {
namespace {

bool isBlankTable(const Table& table) {
    return table.worksheet && std::ranges::all_of(table.worksheet->cells, [](const auto& row) {
               return std::ranges::all_of(row, &std::string::empty);
           });
}

void addCandidates(Candidates& candidates, const Table& table, Mapping mapping) {
    mapping.table = table.name;
    mapping.tables.clear();
    std::vector<TableArea> areas = table.worksheet && mapping.range.empty()
                                       ? findTables(*table.worksheet)
                                       : std::vector<TableArea>();
    if (mapping.headerRow > 0) {
        const auto header = static_cast<std::size_t>(mapping.headerRow - 1);
        std::erase_if(areas, [&](const TableArea& area) {
            return header < area.range.top || header > area.range.bottom;
        });
    }
    if (areas.empty()) {
        candidates.push_back({&table, mapping});
    }
    for (const TableArea& area : areas) {
        mapping.range = area.range.name();
        candidates.push_back({&table, mapping, area.title, true});
    }
}

} // namespace

std::string Candidate::description() const {
    const std::string kind = table->worksheet ? "the sheet " : "the table ";
    const std::string whole = table->name.empty() ? "" : kind + inQuotes(table->name);
    if (mapping.range.empty()) {
        return whole.empty() ? "the table" : whole;
    }
    return "the table " + (title.empty() ? "" : inQuotes(title) + " ") + "in " + mapping.range +
           (whole.empty() ? "" : " of " + whole);
}

Candidates candidatesIn(const ImportFile& file, const Mapping& mapping) {
    Candidates candidates;
    for (const Table& table : file.tables) {
        if (file.tables.size() == 1 || !isBlankTable(table)) {
            addCandidates(candidates, table, mapping);
        }
    }
    return candidates;
}

std::string listOfTables(const Candidates& candidates) {
    constexpr std::size_t mostListed = 30;
    std::vector<std::string> descriptions;
    for (const Candidate& one :
         std::span(candidates).first(std::min(candidates.size(), mostListed))) {
        descriptions.push_back(one.description());
    }
    if (candidates.size() > mostListed) {
        descriptions.push_back(std::to_string(candidates.size() - mostListed) + " more");
    }
    return listOf(descriptions, "and");
}

Result<Candidates> candidatesAskedFor(const ImportFile& file, const Mapping& mapping) {
    const Candidates all = candidatesIn(file, mapping);
    const std::string& wish = mapping.table;
    if (wish.empty() || (all.size() == 1 && all.front().table->name.empty())) {
        const Candidates shown = those(all, [](const Candidate& one) { return !one.isHidden(); });
        if (all.empty()) {
            return Error{file.name + ": It is empty."};
        }
        return shown.empty() ? all : shown;
    }
    Candidates named = those(all, [&](const Candidate& one) { return one.table->name == wish; });
    if (named.empty()) {
        named = those(all, [&](const Candidate& one) {
            return !folded(wish).empty() &&
                   (folded(one.table->name) == folded(wish) || folded(one.title) == folded(wish));
        });
    }
    if (named.empty()) {
        return Error{file.name + ": It has no table " + inQuotes(wish) + ". It has " +
                     (all.empty() ? "none" : listOfTables(all)) + "."};
    }
    return named;
}

} // namespace playbench::editor

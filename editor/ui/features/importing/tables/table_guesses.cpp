#include "editor/ui/features/importing/tables/table_guesses.h"

#include "editor/exchange/files/table_choice.h"
#include "editor/exchange/sheets/layout.h"
#include "editor/exchange/sheets/row_ids.h"
#include "editor/project/strings.h"
#include "runtime/base/wording.h"

#include <set>

namespace playbench::editor::ui {
namespace {

/// A file's only table needs no name, and without one its mapping also serves other files.
TableEntry entryIn(const ImportFile& file, Mapping mapping) {
    if (file.tables.size() == 1) {
        mapping.table.clear();
    }
    const bool hasType = !mapping.type.empty();
    return {.mapping = std::move(mapping), .isTicked = hasType};
}

std::vector<TableEntry> foundEntries(const Project& project, const ImportFile& file,
                                     const Mapping& shared) {
    if (file.tables.empty()) {
        return {entryIn(file, {.type = std::string(stringsName)})};
    }
    std::vector<TableEntry> entries;
    std::ranges::transform(suggestTables(project, file, shared), std::back_inserter(entries),
                           [&](const Mapping& found) { return entryIn(file, found); });
    if (entries.size() == 1) {
        entries.front().isTicked = true;
    }
    return entries;
}

/// Adds those that have no cell in common with the entries that there are.
void addEntries(TableChoices& choices, const ImportFile& file, std::vector<TableEntry> found) {
    std::erase_if(found, [&](const TableEntry& one) {
        return std::ranges::any_of(choices.tables, [&](const TableEntry& entry) {
            return shareCells(entry.mapping, one.mapping);
        });
    });
    std::ranges::move(found, std::back_inserter(choices.tables));
    std::ranges::stable_sort(choices.tables, {},
                             [&](const TableEntry& entry) { return tableOfEntry(file, entry); });
}

/// Ticks what the saved mapping imports, and nothing else.
Status takeLoaded(TableChoices& choices, const Project& project, const ImportFile& file,
                  Mapping saved) {
    if (choices.tables.size() == 1 && saved.type.empty() && saved.tables.empty()) {
        saved.type = choices.tables.front().mapping.type;
    }
    const auto chosen = file.tables.empty() ? TableChoice{{{nullptr, saved, ""}}}
                                            : chooseTables(project, file, saved);
    if (!chosen) {
        return chosen.error();
    }
    choices.tables.clear();
    for (const ChosenTable& table : chosen->tables) {
        TableEntry& entry = choices.tables.emplace_back(entryIn(file, table.mapping));
        entry.hasChosenType = true;
        entry.needsFields = false;
    }
    std::vector<TableEntry> others = foundEntries(project, file, choices.shared);
    for (TableEntry& other : others) {
        other.isTicked = false;
    }
    addEntries(choices, file, std::move(others));
    return Done{};
}

/// Whether at least half of the headers name, or probably mean, a field of the type.
bool suitsType(const Project& project, const Table& table, const Mapping& mapping,
               const std::string& subject) {
    const std::string type = RecordKey::parse(subject).type;
    if (project.catalog().find(type) == nullptr) {
        return false;
    }
    const SheetLayout layout(project, type);
    const auto isField = [&](const std::string& header) {
        return layout.targetOf(header).role != SheetLayout::Target::Role::None;
    };
    const auto sheet = readSheet(table, mapping, isField);
    std::ptrdiff_t lead = 0;
    for (const std::string& header : sheet ? sheet->headers : std::vector<std::string>()) {
        if (!header.empty()) {
            lead += isField(header) || !layout.suggestionFor(header).empty() ? 1 : -1;
        }
    }
    return sheet && lead >= 0;
}

std::string guessedType(const Project& project, const ImportFile& file, const Table& table,
                        Mapping mapping, const std::string& offeredType) {
    std::string former = std::exchange(mapping.type, {});
    if (suitsType(project, table, mapping, former)) {
        return former;
    }
    if (const auto told = chooseTables(project, file, mapping)) {
        return told->tables.front().mapping.type;
    }
    if (suitsType(project, table, mapping, offeredType)) {
        return offeredType;
    }
    const std::string name = lowerCase(idFromText(
        file.tables.size() > 1 ? table.name : std::filesystem::path(file.name).stem().string()));
    return !former.empty() ? former : name.empty() ? "imported" : name;
}

} // namespace

const Table* tableOfEntry(const ImportFile& file, const TableEntry& entry) {
    const auto named = file.tables.size() == 1
                           ? file.tables.begin()
                           : std::ranges::find(file.tables, entry.mapping.table, &Table::name);
    return named != file.tables.end() ? &*named : nullptr;
}

Status completeChoices(TableChoices& choices, const Project& project, const ImportFile& file,
                       const std::string& offeredType) {
    if (std::exchange(choices.needsTables, false)) {
        addEntries(choices, file, foundEntries(project, file, choices.shared));
    }
    for (TableEntry& entry : choices.tables) {
        const Table* table = tableOfEntry(file, entry);
        if (!entry.isTicked || (!entry.needsType && !entry.mapping.type.empty())) {
            continue;
        }
        const std::string type =
            table == nullptr ? std::string(stringsName)
                             : guessedType(project, file, *table,
                                           combined(choices.shared, entry.mapping), offeredType);
        if (std::exchange(entry.mapping.type, type) != type) {
            entry.mapping.columns.clear();
        }
        entry.needsType = false;
    }
    const std::optional<Mapping> saved = std::exchange(choices.loaded, std::nullopt);
    return saved ? takeLoaded(choices, project, file, *saved) : Done{};
}

bool takeSuggestedFields(TableEntry& entry, const ImportPlan& plan) {
    if (!std::exchange(entry.needsFields, false)) {
        return false;
    }
    const std::size_t before = entry.mapping.columns.size();
    std::set<std::string> taken = {""};
    for (const ImportPlan::Column& column : plan.columns) {
        taken.insert(column.field);
    }
    for (const ImportPlan::Column& column : plan.columns) {
        if (!entry.mapping.columns.contains(column.header) &&
            taken.insert(column.suggestion).second) {
            entry.mapping.columns[column.header] = column.suggestion;
        }
    }
    return entry.mapping.columns.size() != before;
}

} // namespace playbench::editor::ui

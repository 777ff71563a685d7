#include "editor/exchange/files/table_choice.h"

#include "editor/exchange/files/candidates.h"
#include "editor/exchange/files/type_guess.h"
#include "editor/exchange/json/castle_model.h"
#include "editor/exchange/json/json_tables.h"
#include "editor/exchange/sheets/row_ids.h"
#include "editor/exchange/translations/strings_import.h"
#include "editor/project/cells/cell_text.h"
#include "editor/project/strings.h"
#include "runtime/base/wording.h"

#include <algorithm>

namespace playbench::editor {
namespace {

std::string stemOf(const std::string& fileName) {
    return std::filesystem::path(fileName).stem().string();
}

Error unclearWhich(const ImportFile& file, const Candidates& candidates) {
    const bool needsName = candidates.front().table != candidates.back().table;
    const bool needsRange = std::ranges::any_of(candidates, &Candidate::sharesItsWorksheet);
    std::vector<std::string> options;
    if (needsName) {
        options.emplace_back("--table");
    }
    if (needsRange) {
        options.emplace_back("--range");
    }
    return Error{file.name + ": It has " + countOf(candidates.size(), "table") + ": " +
                 listOfTables(candidates) + ". Choose one with " + listOf(options, "and") +
                 ", or give each its type with --into."};
}

/// The type of a table by its own name, which may be one that CastleDB's sheet is to make.
std::string typeByName(const Project& project, const ImportFile& file, const Candidate& one) {
    std::string type = typeNamedBy(project, one.title);
    if (type.empty() && !one.sharesItsWorksheet) {
        type = typeNamedBy(project, one.table->name);
    }
    if (type == "levels" && file.castle && file.castle->levelSheets.contains(one.table->name)) {
        return "castle_levels";
    }
    if (!type.empty() && holdsStringsRatherThan(project, *one.table, one.mapping, type)) {
        return std::string(stringsName);
    }
    return type.empty() && file.castle ? idFromText(one.table->name) : type;
}

/// The type of the only table that is to be imported; empty if it does not tell.
Result<std::string> typeOfOnly(const Project& project, const ImportFile& file,
                               const Candidate& only) {
    const std::string own = typeByName(project, file, only);
    const std::string ofFile = typeAsSpelled(project, stemOf(file.name));
    const bool fileNamesType = project.catalog().find(ofFile) != nullptr;
    // The key that wraps a file's one list is often a word such as "items".
    const bool hasTellingName = only.table->worksheet || file.castle || file.tables.size() > 1;
    if (!own.empty() && hasTellingName) {
        return own;
    }
    if (holdsStrings(*only.table, only.mapping)) {
        return std::string(stringsName);
    }
    auto type = fileNamesType ? ofFile : typeFittingColumns(project, *only.table, only.mapping);
    return type && type->empty() ? own : type;
}

/// The type of a table among several; empty if it does not tell. Its columns alone do not tell it,
/// unless it shares a worksheet: a sheet of drafts has the same ones as the real sheet.
std::string typeAmongSeveral(const Project& project, const ImportFile& file, const Candidate& one) {
    if (const std::string type = typeByName(project, file, one); !type.empty() || one.isHidden()) {
        return one.isHidden() ? "" : type;
    }
    if (holdsStrings(*one.table, one.mapping)) {
        return std::string(stringsName);
    }
    const std::string around =
        typeNamedBy(project, one.table->name.empty() ? stemOf(file.name) : one.table->name);
    if (!around.empty()) {
        const ColumnFit fit = fitOf(project, *one.table, one.mapping, around);
        return fit.fields > fit.strangers ? around : "";
    }
    const bool isAlone = file.tables.size() == 1;
    const auto type =
        isAlone ? typeFittingColumns(project, *one.table, one.mapping) : std::string();
    return type ? *type : "";
}

/// Of several tables, those that hold what the mapping's type names. Empty if that is unclear.
Candidates candidatesOfType(const Project& project, const ImportFile& file,
                            const Candidates& candidates, const RecordKey& subject) {
    if (subject.type == stringsName) {
        return those(candidates, [](Candidate one) {
            one.mapping.type.clear();
            return holdsStrings(*one.table, one.mapping);
        });
    }
    const auto isNamed = [&](const std::string& name) {
        return namesType(project, name, subject.type) ||
               (!subject.id.empty() && folded(name) == folded(subject.id));
    };
    Candidates named = those(candidates, [&](const Candidate& one) { return isNamed(one.title); });
    if (named.empty()) {
        named = those(candidates, [&](const Candidate& one) { return isNamed(one.table->name); });
    }
    if (named.empty()) {
        named = those(candidates, [&](const Candidate& one) {
            return one.table->entries && one.table->name == stemOf(file.name);
        });
    }
    if (named.size() == 1) {
        return named;
    }
    const Candidates fitting = those(named.empty() ? candidates : named, [&](const Candidate& one) {
        const ColumnFit fit = fitOf(project, *one.table, one.mapping, subject.type);
        return project.catalog().find(subject.type) != nullptr && fit.fields > fit.strangers;
    });
    return !fitting.empty() && fitting.front().table == fitting.back().table ? fitting
                                                                             : Candidates();
}

/// Gives a type to those of several tables that are to be imported.
void assignTypes(const Project& project, const ImportFile& file, Candidates& candidates,
                 std::string type) {
    const std::string stem = stemOf(file.name);
    const auto isNamedLikeFile = [&](const Candidate& one) {
        return one.table->entries && !file.castle && one.table->name == stem;
    };
    if (const auto own = std::ranges::find_if(candidates, isNamedLikeFile);
        type.empty() && own != candidates.end()) {
        const auto guessed = typeOfOnly(project, file, *own);
        own->mapping.type = guessed ? *guessed : "";
        return;
    }
    if (type.empty()) {
        bool isAnyTyped = false;
        for (Candidate& one : candidates) {
            one.mapping.type = typeAmongSeveral(project, file, one);
            isAnyTyped = isAnyTyped || !one.mapping.type.empty();
        }
        type = isAnyTyped ? "" : typeNamedBy(project, stem);
    }
    if (type.empty()) {
        return;
    }
    RecordKey subject = RecordKey::parse(type);
    subject.type = typeAsSpelled(project, subject.type);
    const Candidates chosen = candidatesOfType(project, file, candidates, subject);
    for (Candidate& one : candidates) {
        const bool isChosen = std::ranges::any_of(
            chosen, [&](const Candidate& other) { return other.isSameAs(one); });
        one.mapping.type = isChosen ? type : "";
    }
}

Diagnostic noteOnLeftOut(const ImportFile& file, const Candidate& one, bool wasTypeGiven) {
    std::string message = one.description() +
                          (wasTypeGiven ? " is left out."
                                        : " is left out, because its name is that of no type. Give "
                                          "it one with --into.");
    message.front() = 'T';
    const bool isExpected =
        wasTypeGiven && !one.sharesItsWorksheet && (one.table->worksheet || file.castle);
    return {"left-out", isExpected ? Severity::Advice : Severity::Warning, message, {}, file.name};
}

/// Whether one JSON table is another reading of the other's values.
bool overlap(const ImportFile& file, const Table& one, const Table& other) {
    const auto encloses = [&](const Table& outer, const Table& inner) {
        return outer.name == file.name || inner.name.starts_with(outer.name + ".");
    };
    return one.entries && !file.castle && (encloses(one, other) || encloses(other, one));
}

/// Asks for the hidden sheet that is named as the mapping's type, if no other sheet is.
Mapping withHiddenSheetOfType(const Project& project, const ImportFile& file, Mapping mapping) {
    const std::string type = typeAsSpelled(project, RecordKey::parse(mapping.type).type);
    const auto isOfType = [&](const Table& table) { return namesType(project, table.name, type); };
    if (mapping.table.empty() && std::ranges::count_if(file.tables, isOfType) == 1) {
        const Table& own = *std::ranges::find_if(file.tables, isOfType);
        mapping.table = own.worksheet && own.worksheet->isHidden ? own.name : "";
    }
    return mapping;
}

/// Hidden sheets are mostly a workbook's own lists and sums, which need no mention.
void noteHiddenSheetsOfTypes(const Project& project, const ImportFile& file, TableChoice& choice) {
    for (const Table& table : file.tables) {
        if (table.worksheet && table.worksheet->isHidden &&
            std::ranges::count(choice.tables, &table, &ChosenTable::table) == 0 &&
            !typeNamedBy(project, table.name).empty()) {
            choice.notes.push_back(leftOutOf(
                file.name, "The sheet " + inQuotes(table.name) +
                               " is hidden, so it is left out. Give it a type with --into."));
        }
    }
}

Result<TableChoice> chooseByOneMapping(const Project& project, const ImportFile& file,
                                       const Mapping& mapping) {
    auto candidates = candidatesAskedFor(file, withHiddenSheetOfType(project, file, mapping));
    if (!candidates) {
        return candidates.error();
    }
    if (candidates->size() > 1) {
        assignTypes(project, file, *candidates, mapping.type);
    } else if (mapping.type.empty()) {
        const auto type = typeOfOnly(project, file, candidates->front());
        if (!type || type->empty()) {
            return type ? Error{"Say which type " + file.name +
                                    " holds with --type. A name that the project lacks makes a new "
                                    "type.",
                                Fault::Usage}
                        : type.error();
        }
        candidates->front().mapping.type = *type;
    }
    TableChoice choice;
    for (const Candidate& one : *candidates) {
        if (!one.mapping.type.empty()) {
            choice.tables.push_back({one.table, one.mapping, one.description()});
        }
    }
    for (const Candidate& one : *candidates) {
        const bool isRead = std::ranges::any_of(choice.tables, [&](const ChosenTable& chosen) {
            return overlap(file, *chosen.table, *one.table);
        });
        if (one.mapping.type.empty() && !isRead) {
            choice.notes.push_back(noteOnLeftOut(file, one, !mapping.type.empty()));
        }
    }
    if (mapping.type.empty() && mapping.table.empty()) {
        noteHiddenSheetsOfTypes(project, file, choice);
    }
    return choice.tables.empty() ? Result<TableChoice>(unclearWhich(file, *candidates)) : choice;
}

/// Every candidate, with its type if it tells one. The hidden ones are last, and have none.
Candidates typedCandidates(const Project& project, const ImportFile& file, const Mapping& mapping) {
    const Candidates all = candidatesIn(file, mapping);
    Candidates typed = those(all, std::not_fn(&Candidate::isHidden));
    if (typed.size() > 1) {
        assignTypes(project, file, typed, mapping.type);
    } else if (typed.size() == 1 && mapping.type.empty()) {
        const auto type = typeOfOnly(project, file, typed.front());
        typed.front().mapping.type = type ? *type : "";
    }
    for (const Candidate& hidden : those(all, &Candidate::isHidden)) {
        typed.emplace_back(hidden).mapping.type.clear();
    }
    return typed;
}

Mapping entryFor(const Candidate& one) {
    return {.type = one.mapping.type, .table = one.table->name, .range = one.mapping.range};
}

/// From "Gear", "Gear!A5:C7" or "A5:C7".
Mapping placeNamed(const ImportFile& file, const std::string& name) {
    const std::size_t mark = name.rfind('!');
    const std::string range = name.substr(mark + 1);
    if (std::ranges::count(file.tables, name, &Table::name) != 0 || !CellRange::parse(range)) {
        return {.table = name};
    }
    return {.table = mark == std::string::npos ? "" : name.substr(0, mark),
            .range = CellRange::parse(range)->name()};
}

} // namespace

std::vector<Mapping> suggestTables(const Project& project, const ImportFile& file,
                                   const Mapping& mapping) {
    std::vector<Mapping> tables;
    std::ranges::transform(typedCandidates(project, file, mapping), std::back_inserter(tables),
                           entryFor);
    return tables;
}

Result<Mapping> withTablesTyped(const Project& project, const ImportFile& file, Mapping mapping,
                                const std::vector<std::pair<std::string, std::string>>& types) {
    if (mapping.tables.empty()) {
        mapping.tables = suggestTables(project, file, mapping);
    }
    for (const auto& [name, type] : types) {
        const auto named = candidatesAskedFor(file, placeNamed(file, name));
        if (!named) {
            return named.error();
        }
        for (const Candidate& one : *named) {
            const auto same = std::ranges::find_if(mapping.tables, [&](const Mapping& entry) {
                return entry.table == one.table->name && entry.range == one.mapping.range;
            });
            (same != mapping.tables.end() ? *same : mapping.tables.emplace_back(entryFor(one)))
                .type = type;
        }
    }
    std::erase_if(mapping.tables, [](const Mapping& entry) { return entry.type.empty(); });
    if (mapping.tables.empty()) {
        return Error{file.name + ": No table is left to import.", Fault::Usage};
    }
    return mapping;
}

Result<TableChoice> chooseTables(const Project& project, const ImportFile& file,
                                 const Mapping& mapping) {
    if (mapping.tables.empty()) {
        return chooseByOneMapping(project, file, mapping);
    }
    Mapping shared = mapping;
    shared.tables.clear();
    TableChoice all;
    for (const Mapping& own : mapping.tables) {
        const auto choice = chooseByOneMapping(project, file, combined(shared, own));
        if (!choice) {
            return choice.error();
        }
        std::ranges::copy(choice->tables, std::back_inserter(all.tables));
        std::ranges::copy(choice->notes, std::back_inserter(all.notes));
    }
    return all;
}

} // namespace playbench::editor

#include "editor/exchange/sheets/table_import.h"

#include "editor/exchange/sheets/grid.h"
#include "editor/exchange/sheets/record_import.h"
#include "editor/exchange/sheets/row_ids.h"
#include "editor/project/cells/cell_text.h"
#include "editor/project/edits.h"
#include "editor/project/parallel.h"
#include "editor/project/references.h"
#include "editor/schema/team_schemas.h"
#include "runtime/base/id.h"
#include "runtime/base/wording.h"

#include <algorithm>
#include <set>

namespace playbench::editor {
namespace {

using Role = SheetLayout::Target::Role;
using Groups = std::vector<std::pair<std::string, std::vector<std::size_t>>>;

/// The rows of each record. Entries without a record's id belong to that of the row above.
Groups groupEntries(const Matching& matching, const Sheet& sheet, const RecordKey& subject) {
    Groups groups;
    std::map<std::string, std::size_t> places;
    const std::string stem = idFromText(std::filesystem::path(sheet.name).stem().string());
    std::string id = !subject.id.empty() ? subject.id : stem.empty() ? "imported" : stem;
    for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
        if (const Json cell = matching.idColumn && subject.id.empty()
                                  ? sheet.rows[row].cells[*matching.idColumn]
                                  : Json();
            !cell.is_null()) {
            const std::string written =
                idFromText(cell.is_string() ? cell.get<std::string>() : cell.dump());
            id = written.empty() ? id : written;
        }
        const auto known = matching.project.namesakes({subject.type, id});
        const auto [place, isNew] = places.emplace(lowerCase(id), groups.size());
        if (isNew) {
            groups.emplace_back(known.empty() ? id : known.front()->key.id,
                                std::vector<std::size_t>());
        }
        groups[place->second].second.push_back(row);
    }
    // A sheet that was sorted by some other column still fills its entries without a gap.
    const auto numbers =
        std::ranges::find(matching.targets, Role::Position, &SheetLayout::Target::role);
    for (auto& [record, rows] :
         numbers != matching.targets.end() ? std::span(groups) : std::span<Groups::value_type>()) {
        std::ranges::stable_sort(rows, {}, [&](std::size_t row) {
            const Json& cell = sheet.rows[row].cells[numbers - matching.targets.begin()];
            return readNumber(cell.is_string() ? cell.get<std::string>() : cell.dump(),
                              matching.style)
                .value.value_or(INFINITY);
        });
    }
    return groups;
}

Groups groupRows(const Matching& matching, const Sheet& sheet, const RecordKey& subject,
                 std::vector<Diagnostic>& warnings) {
    if (!matching.layout.list().empty()) {
        return groupEntries(matching, sheet, subject);
    }
    Groups groups;
    for (std::string& id : matching.idColumn ? idsOfRows(matching.project, subject.type, sheet,
                                                         *matching.idColumn, warnings)
                                             : std::vector<std::string>()) {
        groups.emplace_back(std::move(id), std::vector{groups.size()});
    }
    return groups;
}

void describeColumns(ImportPlan& plan, const Matching& matching, const Sheet& sheet) {
    plan.fields = matching.layout.headers();
    for (std::size_t column = 0; column < sheet.headers.size(); ++column) {
        const auto row = std::ranges::find_if(
            sheet.rows, [&](const Sheet::Row& one) { return !one.cells[column].is_null(); });
        const Json example = row != sheet.rows.end() ? row->cells[column] : Json("");
        const std::string header = sheet.nameOf(column);
        const std::string field = matching.layout.headerOf(matching.targets[column]);
        if (row != sheet.rows.end() || !folded(sheet.headers[column]).empty()) {
            plan.columns.push_back(
                {header, example.is_string() ? example.get<std::string>() : example.dump(), field,
                 field.empty() ? matching.layout.suggestionFor(header) : ""});
        }
    }
}

void importRows(ImportPlan& plan, const Matching& matching, const Sheet& sheet,
                const Mapping& mapping, const Groups& groups) {
    std::vector<ImportedRecord> records(groups.size());
    forEachIndexInParallel(groups.size(), [&](std::size_t index) {
        records[index] = importRecord(matching, sheet, mapping, {plan.type, groups[index].first},
                                      groups[index].second);
    });
    for (const ImportedRecord& record : records) {
        const Patch& patch = record.patch;
        if (patch.before != patch.after) {
            plan.changes.patches.push_back(patch);
            (patch.before ? plan.updated : plan.created).push_back(patch.key.id);
        }
    }
    plan.unchanged = records.size() - plan.changes.patches.size();
    const Project after = matching.project.with(plan.changes.patches);
    forEachIndexInParallel(records.size(), [&](std::size_t index) {
        checkImported(matching.project, after, sheet, records[index]);
    });
    std::size_t blanks = 0;
    for (ImportedRecord& record : records) {
        std::ranges::move(record.diagnostics, std::back_inserter(plan.diagnostics));
        blanks += record.blanksKept;
        plan.filled[record.patch.key.id] = std::move(record.filled);
    }
    if (blanks != 0) {
        plan.diagnostics.push_back(
            {"blank-cells",
             Severity::Advice,
             countOf(blanks, "blank cell") +
                 " left a value as it was. --clear-blanks removes such values.",
             {},
             sheet.name});
    }
    if (after.recordCount() > limits::records ||
        (plan.type == RecordKey::project().type && !plan.created.empty())) {
        plan.diagnostics.push_back(
            {"limit",
             Severity::Error,
             "The project would have more than the limit of 200,000 records, "
             "or more than one project record.",
             {},
             sheet.name});
    }
}

} // namespace

Result<ImportPlan> planTableImport(const Project& project, const Table& table,
                                   const RecordKey& subject, const Mapping& mapping,
                                   const Progress& /*progress*/) {
    const std::string& fileName = table.file;
    const SheetLayout layout(project, subject.type);
    const auto sheet = readSheet(table, mapping, [&](const std::string& cell) {
        return mapping.columns.contains(cell) || layout.targetOf(cell).role != Role::None;
    });
    if (!sheet) {
        return sheet.error();
    }
    ImportPlan plan = {
        .type = subject.type, .diagnostics = sheet->notes, .changes = {"import " + fileName, {}}};
    const auto matching = matchColumns(project, plan.type, *sheet, mapping, plan.diagnostics);
    if (!matching) {
        return matching.error();
    }
    describeColumns(plan, *matching, *sheet);
    if (plan.errorCount() == 0) {
        importRows(plan, *matching, *sheet, mapping,
                   groupRows(*matching, *sheet, subject, plan.diagnostics));
    }
    if (const auto& schema = matching->schema) {
        plan.isNewType = true;
        plan.changes.patches.push_back(*schema);
        if (const std::string other =
                didYouMean(plan.type, schema::keysOf(project.catalog().types()));
            !other.empty()) {
            plan.diagnostics.push_back({"new-type",
                                        Severity::Advice,
                                        inQuotes(plan.type) + " is a new type." + other,
                                        {},
                                        fileName});
        }
    }
    if (plan.errorCount() != 0) {
        plan.changes.patches.clear();
    }
    std::ranges::stable_sort(plan.diagnostics, {}, &Diagnostic::position);
    return plan;
}

} // namespace playbench::editor

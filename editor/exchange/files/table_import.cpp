#include "editor/exchange/files/table_import.h"

#include "editor/exchange/sheets/reading/worksheet_reader.h"
#include "editor/exchange/sheets/records/headings.h"
#include "editor/exchange/sheets/records/record_import.h"
#include "editor/project/cells/cell_text.h"
#include "editor/project/parallel.h"
#include "editor/schema/compiling/team_schemas.h"
#include "runtime/base/wording.h"

#include <algorithm>

namespace playbench::editor {
namespace {

/// Headings are told by the columns' fields, and then have no say in what those fields are.
Result<Matching> matchWithoutHeadings(const Project& project, const std::string& type, Sheet& sheet,
                                      const Mapping& mapping,
                                      std::vector<Diagnostic>& diagnostics) {
    std::vector<Diagnostic> found;
    auto matching = matchColumns(project, type, sheet, mapping, found);
    if (!matching) {
        return matching;
    }
    const std::size_t rows = sheet.rows.size();
    leaveOutHeadings(*matching, type, sheet, diagnostics);
    if (sheet.rows.size() != rows) {
        return matchColumns(project, type, sheet, mapping, diagnostics);
    }
    std::ranges::move(found, std::back_inserter(diagnostics));
    return matching;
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

/// On all cores. Once the import is cancelled, the rest is passed over.
Status forEachRecord(std::size_t count, const char* stage, const Progress& progress,
                     const std::function<void(std::size_t)>& work) {
    forEachIndexInParallel(count, [&](std::size_t index) {
        if (progress.report(stage, index, count)) {
            work(index);
        }
    });
    return progress.report(stage, count, count);
}

void gatherFindings(ImportPlan& plan, std::vector<ImportedRecord>& records,
                    const std::string& fileName) {
    std::size_t blanks = 0;
    std::size_t fields = 0;
    for (ImportedRecord& record : records) {
        std::ranges::move(record.diagnostics, std::back_inserter(plan.diagnostics));
        blanks += record.blanksKept;
        plan.filled[record.patch.key.id] = std::move(record.filled);
        fields += record.fieldsKept;
    }
    const auto advise = [&](const std::string& message) {
        plan.diagnostics.push_back({"blank-cells",
                                    Severity::Advice,
                                    message + " --clear-blanks removes such values.",
                                    {},
                                    fileName});
    };
    if (blanks != 0) {
        advise(countOf(blanks, "blank cell") + " left a value as it was.");
    }
    if (fields != 0) {
        advise(countOf(fields, "field") +
               " that the file's groups and lists do not mention stayed.");
    }
}

Status importRows(ImportPlan& plan, const Matching& matching, const Sheet& sheet,
                  const RecordKey& subject, const Mapping& mapping, const Progress& progress) {
    const CellReader cells(matching, sheet);
    std::ranges::copy(cells.doubts(), std::back_inserter(plan.diagnostics));
    const std::vector<RecordRows> rows =
        recordsOfRows(matching, sheet, cells, subject, plan.diagnostics);
    const RecordImporter importer(matching, sheet, cells, mapping);
    std::vector<ImportedRecord> records(rows.size());
    if (Status made = forEachRecord(
            rows.size(), "Making records", progress,
            [&](std::size_t index) { records[index] = importer.import(plan.type, rows[index]); });
        !made) {
        return made;
    }
    for (const ImportedRecord& record : records) {
        const Patch& patch = record.patch;
        if (patch.before != patch.after) {
            plan.changes.patches.push_back(patch);
            (patch.before ? plan.updated : plan.created).push_back(patch.key.id);
        }
    }
    plan.unchanged = records.size() - plan.changes.patches.size();
    const Project after = matching.project.with(plan.changes.patches);
    Status checked =
        forEachRecord(records.size(), "Checking records", progress, [&](std::size_t index) {
            checkImported(matching.project, after, sheet, records[index]);
        });
    gatherFindings(plan, records, sheet.name);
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
    return checked;
}

void addNewType(ImportPlan& plan, const Project& project, const Patch& schema,
                const std::string& fileName) {
    plan.isNewType = true;
    plan.changes.patches.push_back(schema);
    if (const std::string other = didYouMean(plan.type, schema::keysOf(project.catalog().types()));
        !other.empty()) {
        plan.diagnostics.push_back({"new-type",
                                    Severity::Advice,
                                    inQuotes(plan.type) + " is a new type." + other,
                                    {},
                                    fileName});
    }
}

} // namespace

Result<ImportPlan> planTableImport(const Project& project, const Table& table,
                                   const RecordKey& subject, const Mapping& mapping,
                                   const Progress& progress) {
    const std::string& fileName = table.file;
    const SheetLayout layout(project, subject.type);
    const auto isKnown = [&](const std::string& cell) {
        return mapping.columns.contains(cell) ||
               layout.targetOf(cell).role != SheetLayout::Target::Role::None;
    };
    const auto isRecord = [&](const std::string& id) {
        return project.find({subject.type, id}) != nullptr;
    };
    auto sheet = readSheet(table, mapping, isKnown, isRecord, progress);
    if (!sheet) {
        return sheet.error();
    }
    preferFieldsToKeys(layout, *sheet);
    ImportPlan plan = {
        .type = subject.type, .diagnostics = sheet->notes, .changes = {"import " + fileName, {}}};
    const auto matching =
        matchWithoutHeadings(project, plan.type, *sheet, mapping, plan.diagnostics);
    if (!matching) {
        return matching.error();
    }
    plan.reading = sheet->reading;
    describeColumns(plan, *matching, *sheet);
    if (const Status imported =
            plan.errorCount() == 0 ? importRows(plan, *matching, *sheet, subject, mapping, progress)
                                   : Done{};
        !imported) {
        return imported.error();
    }
    if (matching->schema) {
        addNewType(plan, project, *matching->schema, fileName);
    }
    if (plan.errorCount() != 0) {
        plan.changes.patches.clear();
    }
    std::ranges::stable_sort(plan.diagnostics, {}, &Diagnostic::position);
    return plan;
}

} // namespace playbench::editor

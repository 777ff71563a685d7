#include "editor/exchange/files/import.h"

#include "editor/exchange/json/json_tables.h"
#include "editor/exchange/sheets/layout.h"
#include "editor/exchange/sheets/table_import.h"
#include "editor/exchange/translations/strings_import.h"
#include "editor/exchange/workbooks/workbook.h"
#include "editor/project/cells/cell_text.h"
#include "editor/project/edits.h"
#include "editor/project/references.h"
#include "editor/project/strings.h"
#include "editor/schema/team_schemas.h"
#include "runtime/base/id.h"
#include "runtime/base/wording.h"

#include <algorithm>
#include <set>

namespace playbench::editor {
namespace {

using Role = SheetLayout::Target::Role;

/// The type as the project spells it, if it has it.
std::string typeNamed(const Project& project, const std::string& name) {
    for (const std::string& type : schema::keysOf(project.catalog().types())) {
        if (project.catalog().find(name) == nullptr && folded(type) == folded(name)) {
            return type;
        }
    }
    return name;
}

/// The one type that has a field for every column, or else the one that the file is named after.
Result<std::string> guessType(const Project& project, const Table& table, const Mapping& mapping) {
    if (std::string named = typeNamed(project, std::filesystem::path(table.file).stem());
        project.catalog().find(named) != nullptr) {
        return named;
    }
    const auto sheet =
        readSheet(table, mapping, [](const std::string& cell) { return folded(cell) == "id"; });
    if (!sheet) {
        return sheet.error();
    }
    std::vector<std::string> fitting = schema::keysOf(project.catalog().types());
    std::erase_if(fitting, [&](const std::string& type) {
        const SheetLayout layout(project, type);
        return std::ranges::any_of(sheet->headers, [&](const std::string& header) {
            return !header.empty() && layout.targetOf(header).role == Role::None;
        });
    });
    if (fitting.size() != 1) {
        return Error{"Say which type " + table.file +
                         " holds with --type. A name that the project lacks makes a new type.",
                     Fault::Usage};
    }
    return fitting.front();
}

std::vector<RecordKey> missingIn(const Project& project, const std::vector<Patch>& patches) {
    std::set<RecordKey> missing;
    for (const Patch& patch : patches) {
        if (project.catalog().find(patch.key.type) == nullptr) {
            continue;
        }
        for (const Reference& reference :
             referencesIn(project.schemaOf(patch.key.type), *patch.after->value)) {
            if (!project.find(reference.target) && !isBuiltIn(reference.target)) {
                missing.insert(reference.target);
            }
        }
    }
    return {missing.begin(), missing.end()};
}

void settleMissing(ImportPlan& plan, const Project& after, const std::string& file,
                   const Mapping& mapping) {
    plan.missing = missingIn(after, plan.changes.patches);
    std::vector<RecordKey> made;
    for (const RecordKey& key : plan.missing) {
        const bool isMade = mapping.createMissing && checkNewKey(after, key);
        if (isMade) {
            made.push_back(key);
        }
        plan.diagnostics.push_back(
            {"unknown-reference",
             isMade ? Severity::Advice : Severity::Warning,
             isMade ? "The " + after.catalog().singular(key.type) + " " + inQuotes(key.id) +
                          " is missing, so it is created."
                    : describeMissing(after, key) +
                          (checkNewKey(after, key) ? " --create-missing makes it." : ""),
             {},
             file});
    }
    if (const Edit created = createMissing(after, made)) {
        plan.changes.append(created->patches);
    }
}

Result<RecordKey> subjectOf(const Project& project, const Table& table, const Mapping& mapping) {
    RecordKey subject = RecordKey::parse(mapping.type);
    const auto type = mapping.type.empty() ? guessType(project, table, mapping)
                                           : typeNamed(project, subject.type);
    if (const Status named = type ? schema::checkTypeName(*type) : type.error(); !named) {
        return Error{named.error().message, type ? Fault::Usage : type.error().fault};
    }
    subject.type = *type;
    if (!subject.id.empty() && subject != RecordKey::project() &&
        (project.schemaOf(*type).rows.empty() || !isValidId(subject.id))) {
        return Error{"--type takes TYPE/ID only with a valid id, for a type whose rows are "
                     "entries, such as wave_tables/main.",
                     Fault::Usage};
    }
    return subject;
}

Result<std::vector<Table>> tablesIn(const std::string& name, const std::string& bytes,
                                    const Mapping& mapping, const Progress& progress) {
    std::vector<Table> tables;
    if (isWorkbookName(name)) {
        auto sheets = readWorkbook(bytes, progress);
        if (!sheets) {
            return sheets.error();
        }
        for (Worksheet& sheet : *sheets) {
            tables.push_back({name, sheet.name, std::make_shared<Worksheet>(std::move(sheet))});
        }
    } else if (lowerCase(name).ends_with(".json")) {
        const auto text = decodeText(bytes, mapping.encoding);
        auto sheet = text ? readJsonTable(name, *text, mapping) : text.error();
        if (!sheet) {
            return sheet.error();
        }
        tables.push_back({name, "", nullptr, std::make_shared<Sheet>(std::move(*sheet))});
    } else {
        auto sheet = readDelimited(name, bytes, mapping);
        if (!sheet) {
            return sheet.error();
        }
        tables.push_back({name, "", std::make_shared<Worksheet>(std::move(*sheet))});
    }
    return tables;
}

} // namespace

Result<ImportFile> openImportFile(const std::string& fileName, const std::string& bytes,
                                  const Mapping& mapping, const Progress& progress) {
    if (isPoName(fileName)) {
        return ImportFile{fileName, {}, bytes};
    }
    auto tables = tablesIn(fileName, bytes, mapping, progress);
    if (!tables) {
        return Error{fileName + ": " + tables.error().message, tables.error().fault};
    }
    return ImportFile{fileName, std::move(*tables)};
}

std::vector<Mapping> suggestTables(const Project& project, const ImportFile& file,
                                   const Mapping& mapping) {
    std::vector<Mapping> tables;
    for (const Table& table : file.tables) {
        const auto type = holdsStrings(table, mapping) ? std::string(stringsName)
                                                       : guessType(project, table, mapping);
        tables.push_back({.type = type ? *type : "", .table = table.name});
    }
    return tables;
}

Result<ImportPlan> planImport(const Project& project, const ImportFile& file, const Mapping& given,
                              const Progress& progress) {
    if (file.tables.empty()) {
        return planPoImport(project, file.name, file.bytes, given, progress);
    }
    const Mapping mapping = given.tables.empty() ? given : combined(given, given.tables.front());
    const auto named = std::ranges::find(file.tables, mapping.table, &Table::name);
    const Table& table = named != file.tables.end() ? *named : file.tables.front();
    if (holdsStrings(table, mapping)) {
        return planStringsImport(project, table, mapping, progress);
    }
    const auto subject = subjectOf(project, table, mapping);
    auto plan =
        subject ? planTableImport(project, table, *subject, mapping, progress) : subject.error();
    if (plan && plan->errorCount() == 0) {
        settleMissing(*plan, project.with(plan->changes.patches), file.name, mapping);
    }
    return plan;
}

Result<ImportPlan> planImport(const Project& project, const std::string& fileName,
                              const std::string& bytes, const Mapping& mapping,
                              const Progress& progress) {
    const auto file = openImportFile(fileName, bytes, mapping, progress);
    return file ? planImport(project, *file, mapping, progress) : file.error();
}

} // namespace playbench::editor

#include "editor/exchange/links/link_plan.h"

#include "editor/exchange/links/baseline_import.h"
#include "editor/exchange/links/renamed_ids.h"
#include "editor/exchange/links/unread_rows.h"
#include "runtime/base/files.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace playbench::editor {
namespace {

/// A type without any row is no longer in the file, which says nothing about its records.
void findRemovedRows(LinkPlan& plan, const std::string& fileName) {
    std::set<std::string> types;
    for (const auto& [key, linked] : plan.records) {
        types.insert(key.type);
    }
    std::set<std::string> lost;
    for (const auto& [key, linked] : plan.link.records) {
        if (plan.records.contains(key)) {
            continue;
        }
        if (types.contains(key.type)) {
            plan.removed.push_back(key);
        } else if (lost.insert(key.type).second) {
            plan.diagnostics.push_back(
                {"table-gone",
                 Severity::Warning,
                 "The file no longer has any row of " + key.type + ". Their records stay.",
                 {},
                 fileName});
        }
    }
}

void takeImport(LinkPlan& plan, BaselineImport imported, const ImportFile& file) {
    plan.records = std::move(imported.rows);
    const bool hasStrings = importsStrings(imported.plan);
    for (const auto& [key, linked] : plan.link.records) {
        if (hasStrings && key.type == "languages") {
            plan.records.try_emplace(key, imported.after.find(key)->value);
        }
    }
    for (const Patch& patch : imported.plan.changes.patches) {
        if (hasStrings && patch.key.type == "languages") {
            plan.records.try_emplace(patch.key, patch.after->value);
        } else if (!plan.records.contains(patch.key) && !plan.link.records.contains(patch.key)) {
            plan.others.push_back(patch);
        }
    }
    findRemovedRows(plan, file.name);
    for (const ImportPlan& table : tablesOfPlan(imported.plan)) {
        plan.tables.insert(table.table);
    }
    plan.unread = findUnreadRows(plan, file, imported.plan);
}

Result<LinkPlan> planAfterRenames(const Project& project, ChangeSet renames, const RecordKey& key,
                                  const ImportFile& file, const Progress& progress) {
    const Project ours = project.with(renames.patches);
    auto link = readLink(*ours.find(key));
    auto imported = link ? readLinkedRows(ours, *link, file, progress) : link.error();
    if (!imported) {
        return imported.error();
    }
    LinkPlan plan = {project, std::move(renames), std::move(*link)};
    plan.diagnostics = std::move(imported->plan.diagnostics);
    // A link tells a cell that was emptied from one that always was blank.
    std::erase_if(plan.diagnostics,
                  [](const Diagnostic& one) { return one.code == "blank-cells"; });
    if (plan.errorCount() == 0) {
        takeImport(plan, std::move(*imported), file);
    }
    return plan;
}

} // namespace

std::size_t LinkPlan::errorCount() const {
    return std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity);
}

Result<ImportFile> openLinkedFile(const std::filesystem::path& projectFolder, const Record& link,
                                  const Progress& progress) {
    const auto read = readLink(link);
    if (!read) {
        return read.error();
    }
    const std::filesystem::path path = projectFolder / read->file;
    if (std::error_code failure; !std::filesystem::exists(path, failure) && !failure) {
        return Error{"The linked file " + read->file +
                         " is missing. If it has moved, find it in File > Linked files, or correct "
                         "'file' in " +
                         link.key.file() + ". To unlink it, delete " + link.key.file() + ".",
                     Fault::Io};
    }
    const auto bytes = readFile(path);
    return bytes ? openImportFile(path.filename().string(), *bytes, read->mapping, progress)
                 : bytes.error();
}

Result<LinkPlan> planLink(const Project& project, const RecordKey& key, const ImportFile& file,
                          const Progress& progress) {
    if (!isLink(key) || !project.find(key)) {
        return Error{"There is no link " + key.file() + "."};
    }
    auto plan = planAfterRenames(project, {}, key, file, progress);
    if (!plan || plan->removed.empty()) {
        return plan;
    }
    ChangeSet renames = renamesInFile(project, plan->link, plan->records);
    return renames.patches.empty()
               ? std::move(plan)
               : planAfterRenames(project, std::move(renames), key, file, progress);
}

} // namespace playbench::editor

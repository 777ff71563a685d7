#include "editor/exchange/links/linked_extract.h"

#include "editor/exchange/links/link_plan.h"
#include "editor/exchange/workbooks/extract/draft_sheet.h"
#include "editor/exchange/workbooks/extract/workbook_extract.h"
#include "editor/project/strings.h"
#include "runtime/base/files.h"
#include "runtime/base/wording.h"

#include <algorithm>

namespace playbench::editor {
namespace {

/// The former layout went with the former file. Only a workbook names its types.
Mapping mappingOfExtract(const std::string& fileName, const RecordKey& subject) {
    if (isExtractedAsWorkbook(fileName)) {
        return {};
    }
    return {.type =
                subject.type == stringsName && !subject.id.empty() ? subject.name() : subject.type};
}

/// A sentence about something in the file that no sync takes in; empty if there is nothing.
std::string unreadPartOf(const ImportFile& file, const std::vector<LinkPlan>& plans) {
    for (const LinkPlan& plan : plans) {
        const auto found = std::ranges::find_if(plan.diagnostics, [](const Diagnostic& one) {
            return one.severity == Severity::Warning &&
                   (one.code == "unmapped-column" || one.code == "skipped-row");
        });
        if (found != plan.diagnostics.end()) {
            return found->message;
        }
    }
    for (const Table& table : file.tables) {
        const auto readsIt = [&](const LinkPlan& plan) { return plan.tables.contains(table.name); };
        if (table.worksheet && !table.worksheet->cells.empty() && table.name != listsSheetName &&
            std::ranges::none_of(plans, readsIt)) {
            return "The sheet " + inQuotes(table.name) + " is not read.";
        }
    }
    return "";
}

/// The bytes that the linked file has; none if it is missing.
Result<std::optional<std::string>> bytesToReplace(const Project& project, const LinkPaths& paths) {
    if (std::error_code failure; !std::filesystem::exists(paths.file, failure) && !failure) {
        return std::optional<std::string>();
    }
    const auto links = linksToFile(project, paths.projectFolder, paths.file);
    if (const Status taken =
            checkTakenIn(project, links, openLinkedFile(paths.projectFolder, *links.front()));
        !taken) {
        return taken.error();
    }
    auto bytes = readFile(paths.file);
    if (!bytes) {
        return bytes.error();
    }
    return std::optional(std::move(*bytes));
}

} // namespace

Status checkTakenIn(const Project& project, std::span<const RecordPtr> links,
                    const Result<ImportFile>& file) {
    const auto refusal = [&](const std::string& what, const std::string& advice) {
        return Error{"The linked file " + linkedFileOf(*links.front()) + " " + what +
                     " that extracting would overwrite. " + advice +
                     ", or delete the file to give that up."};
    };
    std::vector<LinkPlan> plans;
    plans.reserve(links.size());
    for (const RecordPtr& link : links) {
        auto plan = file ? planLink(project, link->key, *file) : file.error();
        const auto differences = plan ? differencesOfLink(*plan) : plan.error();
        if (!differences) {
            return refusal("may have changes",
                           differences.error().message + " Correct it and sync first");
        }
        if (!differences->isEmpty()) {
            return refusal("has " + differences->summary(),
                           "Sync first, with 'playbench sync' or File > Linked files");
        }
        plans.push_back(std::move(*plan));
    }
    if (const std::string unread = unreadPartOf(*file, plans); !unread.empty()) {
        return refusal("has cells", unread + " Extract to another file");
    }
    return Done{};
}

Edit linkAfterExtract(const Project& project, const LinkPaths& paths,
                      const std::vector<RecordKey>& subjects, const std::string& bytes) {
    const std::vector<RecordPtr> links = linksToFile(project, paths.projectFolder, paths.file);
    const std::string name = paths.file.filename().string();
    ChangeSet changes = {"update the link to " + name, {}};
    if (links.empty() || subjects.empty()) {
        return changes;
    }
    const Mapping mapping = mappingOfExtract(name, subjects.front());
    const auto former = readLink(*links.front());
    const auto file = former ? openImportFile(name, bytes, mapping) : former.error();
    const auto plan = file ? planImport(project, *file, mapping) : file.error();
    if (!plan || plan->errorCount() != 0) {
        const auto isError = [](const Diagnostic& one) { return one.severity == Severity::Error; };
        return Error{name + " is linked, and the link could not follow what is extracted. " +
                     (plan ? std::ranges::find_if(plan->diagnostics, isError)->message
                           : plan.error().message) +
                     " Extract to another file, or unlink this one."};
    }
    FileLink link = linkOfImport(project, *file, mapping, *plan);
    link.key = former->key;
    link.file = former->file;
    link.mapping.clearBlanks = former->mapping.clearBlanks;
    link.mapping.fillRequired = former->mapping.fillRequired;
    link.mapping.createMissing = former->mapping.createMissing;
    const auto record = recordOfLink(link);
    if (!record) {
        return record.error();
    }
    for (const RecordPtr& old : links) {
        if (const RecordPtr next = old->key == link.key ? *record : nullptr;
            !holdTheSame(old, next)) {
            changes.patches.push_back({old->key, old, next});
        }
    }
    return changes;
}

Status writeExtracted(const Project& project, const LinkPaths& paths,
                      const std::vector<RecordKey>& subjects, const std::string& bytes,
                      const std::function<Status(const ChangeSet&)>& store) {
    if (linksToFile(project, paths.projectFolder, paths.file).empty()) {
        return writeFileAtomically(paths.file, bytes);
    }
    const Edit changes = linkAfterExtract(project, paths, subjects, bytes);
    const auto former = changes ? bytesToReplace(project, paths) : changes.error();
    Status written = former ? writeFileAtomically(paths.file, bytes) : former.error();
    if (!written || changes->patches.empty()) {
        return written;
    }
    Status stored = store(*changes);
    if (stored) {
        return Done{};
    }
    if (const std::optional<std::string>& old = *former) {
        const Status restored = writeFileAtomically(paths.file, *old);
        return restored ? stored : restored;
    }
    std::error_code failure;
    std::filesystem::remove(paths.file, failure);
    return stored;
}

} // namespace playbench::editor

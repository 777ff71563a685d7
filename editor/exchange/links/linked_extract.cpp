#include "editor/exchange/links/linked_extract.h"

#include "editor/exchange/links/link_plan.h"
#include "editor/exchange/workbooks/extract/workbook_extract.h"
#include "editor/project/strings.h"
#include "runtime/base/files.h"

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

/// The bytes that the linked file has; none if it is missing.
Result<std::optional<std::string>> bytesToReplace(const Project& project, const LinkPaths& paths) {
    if (std::error_code failure; !std::filesystem::exists(paths.file, failure) && !failure) {
        return std::optional<std::string>();
    }
    for (const RecordPtr& link : linksToFile(project, paths.projectFolder, paths.file)) {
        if (const Status taken =
                checkTakenIn(project, link->key, openLinkedFile(paths.projectFolder, *link));
            !taken) {
            return taken.error();
        }
    }
    auto bytes = readFile(paths.file);
    if (!bytes) {
        return bytes.error();
    }
    return std::optional(std::move(*bytes));
}

} // namespace

Status checkTakenIn(const Project& project, const RecordKey& key, const Result<ImportFile>& file) {
    const auto plan = file ? planLink(project, key, *file) : file.error();
    const auto differences = plan ? differencesOfLink(*plan) : plan.error();
    const std::string name = linkedFileOf(*project.find(key));
    if (!differences) {
        return Error{"The linked file " + name +
                     " may have changes that extracting would overwrite. " +
                     differences.error().message +
                     " Correct that and sync first, or delete the file to give up its changes."};
    }
    if (!differences->isEmpty()) {
        return Error{"The linked file " + name + " has " + differences->summary() +
                     " that extracting would overwrite. Sync first, with 'playbench sync' or File "
                     "> Linked files, or delete the file to give up its changes."};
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
    const Status written = former ? writeFileAtomically(paths.file, bytes) : former.error();
    if (!written || changes->patches.empty()) {
        return written;
    }
    const Status stored = store(*changes);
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

#include "editor/project/store/revisions/revision.h"

#include "editor/project/parallel.h"
#include "editor/project/store/git_program.h"
#include "editor/project/store/listing.h"
#include "editor/project/store/revisions/checkout.h"
#include "editor/project/store/storage.h"
#include "editor/project/text/record_text.h"
#include "runtime/base/wording.h"

namespace playbench::editor {
namespace {

namespace fs = std::filesystem;

/// A checkout, and the project's folder in it.
struct ProjectInCheckout {
    std::shared_ptr<Checkout> checkout;
    fs::path folder;
};

Result<ProjectInCheckout> openRevision(const fs::path& folder, const std::string& revision) {
    const auto answer = runGit(folder, {"rev-parse", "--absolute-git-dir", "--show-toplevel",
                                        "--is-shallow-repository", "--show-prefix"});
    if (!answer) {
        return answer.error();
    }
    const QByteArrayList lines = answer->split('\n');
    const fs::path top = lines.value(1).toStdString();
    const auto commit = firstLineOfGit(
        folder, {"rev-parse", "--verify", "--end-of-options", QString::fromStdString(revision)});
    if (!commit) {
        return Error{lines.value(2) == "true" ? "git does not know it. This is a shallow clone, so "
                                                "it may have to be fetched first."
                                              : "git knows no one commit by that name."};
    }
    auto files =
        CommitFiles::open(lines.first().toStdString(), top, QByteArray::fromStdString(*commit));
    if (!files) {
        return files.error();
    }
    return ProjectInCheckout{std::make_shared<Checkout>(top, std::move(*files)),
                             top / lines.value(3).toStdString()};
}

/// Keeps to the rules of content::assetsInFolder.
content::AssetReader assetsOf(const ProjectInCheckout& project) {
    return [project](const std::string& path) -> Result<std::string> {
        const auto root = project.checkout->resolve(project.folder);
        const auto file = root ? project.checkout->resolve(*root / path) : root;
        if (!file) {
            return file.error();
        }
        if (*file->lexically_relative(*root).begin() == "..") {
            return Error{inQuotes(path) + " leads out of the project. Copy the file into it."};
        }
        return std::move(project.checkout->read({*file}).front());
    };
}

Result<std::vector<RecordPtr>> readRecordsOf(const ProjectInCheckout& project,
                                             const std::vector<RecordKey>& keys,
                                             IfUnreadable ifUnreadable) {
    std::vector<fs::path> files(keys.size());
    std::ranges::transform(keys, files.begin(),
                           [&](const RecordKey& key) { return project.folder / key.file(); });
    std::vector<Result<std::string>> contents = project.checkout->read(files);
    for (const Result<std::string>& bytes : contents) {
        if (!bytes && ifUnreadable == IfUnreadable::Fail) {
            return bytes.error();
        }
    }
    std::vector<RecordPtr> records(keys.size());
    forEachIndexInParallel(keys.size(), [&](std::size_t index) {
        Result<std::string>& bytes = contents[index];
        records[index] = bytes ? readRecord(keys[index], std::move(*bytes))
                               : unreadableRecord(keys[index], bytes.error());
    });
    return records;
}

} // namespace

Result<Project> loadRevision(const fs::path& folder, const std::string& revision,
                             IfUnreadable ifUnreadable) {
    const auto failure = [&](const Error& cause) {
        return Error{"Cannot read the revision " + inQuotes(revision) + ". " + cause.message,
                     Fault::Io};
    };
    const auto project = openRevision(folder, revision);
    if (!project) {
        return failure(project.error());
    }
    const auto namesIn = [&](const std::string& inner) {
        return project->checkout->namesIn(project->folder / inner);
    };
    if (const auto names = namesIn("");
        !names || std::ranges::count(*names, RecordKey::project().file()) == 0) {
        return Error{"The revision " + inQuotes(revision) + " has no project.json in " +
                         folder.string() + "." + (names ? "" : " " + names.error().message),
                     Fault::Io};
    }
    auto listing = listProject(namesIn);
    auto records = listing ? readRecordsOf(*project, listing->keys, ifUnreadable) : listing.error();
    if (!records) {
        return failure(records.error());
    }
    if (const Status readable = checkFormat(*records->front(), "project.json at " + revision);
        !readable) {
        return readable.error();
    }
    return Project(std::move(*records), std::move(listing->faults), assetsOf(*project));
}

} // namespace playbench::editor

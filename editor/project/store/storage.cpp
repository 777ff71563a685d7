#include "editor/project/store/storage.h"

#include "editor/project/parallel.h"
#include "editor/project/store/folder_lock.h"
#include "editor/project/store/git.h"
#include "editor/project/store/listing.h"
#include "editor/project/store/portable_names.h"
#include "editor/project/store/tooling.h"
#include "editor/project/text/record_text.h"
#include "runtime/base/files.h"
#include "runtime/base/hash.h"

#include <dirent.h>
#include <nlohmann/json.hpp>
#include <sys/stat.h>

#include <algorithm>
#include <ctime>

namespace playbench::editor {
namespace {

namespace fs = std::filesystem;

Result<std::vector<std::string>> namesIn(const fs::path& folder) {
    // std::filesystem would take three times as long, to make a path of each name.
    const std::unique_ptr<DIR, int (*)(DIR*)> entries(::opendir(folder.c_str()), ::closedir);
    if (!entries) {
        return Error{"Cannot read " + folder.string() + ": " +
                         std::generic_category().message(errno) + ".",
                     Fault::Io};
    }
    std::vector<std::string> names;
    while (const dirent* entry = ::readdir(entries.get())) {
        names.emplace_back(entry->d_name);
    }
    return names;
}

/// 0 if it proves nothing: a file that was just written can change again within the same tick of
/// the file system's clock.
std::uint64_t stampOf(const std::string& file) {
    constexpr std::time_t coarsestTick = 2;
    struct stat status{};
    if (::stat(file.c_str(), &status) != 0 ||
        std::abs(std::time(nullptr) - status.st_ctime) <= coarsestTick) {
        return 0;
    }
    std::uint64_t stamp = status.st_ino;
    for (const std::int64_t part : {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                                    status.st_ctim.tv_sec, status.st_ctim.tv_nsec}) {
        stamp = mixBits(stamp) + static_cast<std::uint64_t>(part);
    }
    return stamp;
}

/// `known` is kept if the file holds the same bytes.
RecordPtr loadRecord(const std::string& file, const RecordKey& key, const RecordPtr& known) {
    auto bytes = readFile(file);
    if (bytes) {
        return known && known->bytes == *bytes ? known : readRecord(key, std::move(*bytes));
    }
    const RecordPtr unreadable = unreadableRecord(key, bytes.error());
    return known && known->faults == unreadable->faults ? known : unreadable;
}

Status checkFormatIn(const fs::path& folder) {
    const fs::path file = folder / RecordKey::project().file();
    return checkFormat(*loadRecord(file, RecordKey::project(), nullptr), file);
}

Status prepareToRead(const fs::path& folder) {
    if (Status known = checkFormatIn(folder); !known) {
        return known;
    }
    if (Status recovered = recoverFiles(folder); !recovered) {
        return recovered;
    }
    std::error_code failure;
    if (!fs::exists(folder / RecordKey::project().file(), failure)) {
        return Error{fs::exists(folder, failure)
                         ? folder.string() + " is not a project: it has no project.json."
                         : "There is no folder " + folder.string() + ".",
                     Fault::Io};
    }
    return Done{};
}

/// Without `earlier`, nothing is stamped.
Result<Snapshot> read(const fs::path& folder, const Snapshot* earlier) {
    if (const Status readable = prepareToRead(folder); !readable) {
        return readable.error();
    }
    const FolderLock lock(folder, FolderLock::For::Reading);
    if (!lock.status()) {
        return lock.status().error();
    }
    auto listing = listProject([&](const std::string& inner) { return namesIn(folder / inner); });
    if (!listing) {
        return listing.error();
    }
    std::ranges::move(deletionConflicts(folder), std::back_inserter(listing->faults));
    std::ranges::move(unportableFiles(folder), std::back_inserter(listing->faults));
    const std::vector<RecordKey>& keys = listing->keys;
    const Snapshot::Stamps* known = earlier != nullptr ? earlier->stamps.get() : nullptr;
    std::vector<RecordPtr> records(keys.size());
    std::vector<std::uint64_t> stamps(keys.size());
    forEachIndexInParallel(keys.size(), [&](std::size_t index) {
        const RecordKey& key = keys[index];
        const std::string file = folder.native() + "/" + key.file();
        const RecordPtr old = earlier != nullptr ? earlier->project.find(key) : nullptr;
        stamps[index] = earlier != nullptr ? stampOf(file) : 0;
        const bool isUnchanged =
            old && known != nullptr && known->contains(key) && known->at(key) == stamps[index];
        records[index] = isUnchanged ? old : loadRecord(file, key, old);
    });
    auto byKey = std::make_shared<Snapshot::Stamps>(earlier != nullptr ? keys.size() : 0);
    for (std::size_t index = 0; index < keys.size(); ++index) {
        if (stamps[index] != 0) {
            byKey->emplace(keys[index], stamps[index]);
        }
    }
    return Snapshot{
        Project(std::move(records), std::move(listing->faults), content::assetsInFolder(folder)),
        std::move(byKey)};
}

/// Most files have too few brackets for that, and need no parsing.
bool nestsTooDeep(const std::string& bytes) {
    const auto brackets = std::ranges::count(bytes, '{') + std::ranges::count(bytes, '[');
    return std::cmp_greater_equal(brackets, limits::nesting) && parseJson(bytes).tooDeep;
}

Status checkLimits(const Project& project, const std::vector<Patch>& patches) {
    for (const Patch& patch : patches) {
        const auto& bytes = patch.after ? patch.after->bytes : std::nullopt;
        if (bytes && (bytes->size() > limits::fileBytes || nestsTooDeep(*bytes))) {
            return Error{patch.key.file() + " would be past the limit of 64 MiB or 64 levels of " +
                         "nesting, so nothing was saved."};
        }
        if (patch.key == RecordKey::project() && patch.after && !checkFormat(*patch.after, "")) {
            return Error{"project.json would have a format that this version cannot open, so "
                         "nothing was saved."};
        }
    }
    return project.recordCount() > limits::records ? Status(tooManyRecords()) : Done{};
}

} // namespace

fs::path projectFolder(const fs::path& path) {
    if (path.filename() != RecordKey::project().file()) {
        return path;
    }
    return path.has_parent_path() ? path.parent_path() : ".";
}

Result<Project> loadProject(const fs::path& path) {
    auto snapshot = read(projectFolder(path), nullptr);
    return snapshot ? Result<Project>(std::move(snapshot->project)) : snapshot.error();
}

Result<Snapshot> takeSnapshot(const fs::path& path, const Snapshot& earlier) {
    return read(projectFolder(path), &earlier);
}

Status checkFormat(const Record& project, const std::string& place) {
    const Json* format = project.value ? findChild(*project.value, "format") : nullptr;
    if (format != nullptr && format->is_number() && *format > projectFormat) {
        return Error{place + " has format " + format->dump() +
                     ", and this version reads up to format " + std::to_string(projectFormat) +
                     ". Use a newer Playbench."};
    }
    return Done{};
}

Status storePatches(const fs::path& folder, const Project& saved, const std::vector<Patch>& patches,
                    const StepHook& hook, std::vector<FileChange> changes) {
    const Project project = saved.with(patches);
    for (const Status& allowed : {checkFormatIn(folder), checkLimits(project, patches)}) {
        if (!allowed) {
            return allowed;
        }
    }
    for (const Patch& patch : patches) {
        // A record that could not be read has nothing to write.
        if (!patch.after || patch.after->bytes) {
            const RecordPtr old = saved.find(patch.key);
            changes.push_back({patch.key.file(), old ? old->bytes : std::nullopt,
                               patch.after ? patch.after->bytes : std::nullopt});
        }
    }
    if (&project.catalog() != &saved.catalog() && hasTooling(folder)) {
        std::ranges::move(planSchemaMapping(folder, project.catalog()),
                          std::back_inserter(changes));
    }
    return commitFiles(folder, changes, hook);
}

Status saveProject(const fs::path& folder, const Project& project, Project& saved,
                   const StepHook& hook) {
    const std::vector<Patch> patches = patchesBetween(saved, project);
    Status stored = storePatches(folder, saved, patches, hook);
    if (stored) {
        saved = saved.with(patches);
    }
    return stored;
}

} // namespace playbench::editor

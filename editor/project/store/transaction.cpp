#include "editor/project/store/transaction.h"

#include "editor/project/parallel.h"
#include "editor/project/store/file_calls.h"
#include "editor/project/store/folder_lock.h"
#include "editor/project/store/git.h"
#include "runtime/base/files.h"
#include "runtime/base/hash.h"
#include "runtime/content/json.h"

#include <nlohmann/json.hpp>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <mutex>
#include <set>

namespace playbench::editor {
namespace {

namespace fs = std::filesystem;

/// The journal's name tells the state. Under the first, files may be half replaced; under the
/// second, they are all old or all new, and only copies are left to delete.
constexpr auto replacingName = ".playbench-replacing";
constexpr auto stagingName = ".playbench-staging";
constexpr int journalFormat = 1;

/// Stands for a file's bytes in the journal; empty for no file.
std::string markOf(const std::optional<std::string>& bytes) {
    return bytes ? hashText(hashBytes(*bytes)) : "";
}

std::optional<std::string> bytesAt(const fs::path& file) {
    auto bytes = readFile(file);
    return bytes ? std::optional(std::move(*bytes)) : std::nullopt;
}

constexpr auto unfinishedSaveText =
    "Playbench was stopped while it replaced several files, so some are old and some are new.\n"
    "Do not commit them. Open the project, or run 'playbench validate', to put that right.\n";

/// One file of a commit. Its new and old bytes wait beside it, so that a rename can put either in
/// place, also on a full disk.
struct Item {
    Item() = default;
    Item(const fs::path& folder, const Json& entry, std::size_t index)
        : file(textOf(entry, "file")), path(folder / file), oldMark(textOf(entry, "old")),
          newMark(textOf(entry, "new")) {
        // Following a link keeps a linked file linked. Deleting one deletes only the link.
        if (std::error_code failure; !newMark.empty() && fs::is_symlink(path, failure)) {
            path = fs::weakly_canonical(path, failure);
        }
        const fs::path stem = path.parent_path() / (".playbench-" + std::to_string(index));
        fresh = stem.string() + ".new";
        backup = stem.string() + ".old";
    }

    std::string file;
    fs::path path;
    std::string oldMark;
    std::string newMark;
    fs::path fresh;
    fs::path backup;
};

class Transaction {
public:
    Transaction(const fs::path& folder, Json journal, const StepHook& hook)
        : folder_(folder), journal_(std::move(journal)), hook_(hook) {
        const Json& files = journal_["files"];
        items_.resize(files.size());
        forEachIndexInParallel(files.size(), [&](std::size_t index) {
            items_[index] = Item(folder, files[index], index);
        });
    }

    Status run(const std::vector<const FileChange*>& changes) {
        if (!stage(changes)) {
            const Error cause = error_;
            tidy();
            return cause;
        }
        if (replace()) {
            tidy(false);
            return Done{};
        }
        const Error cause = error_;
        return takeBack() ? cause
                          : Error{cause.message +
                                      " The files are put back when the project is next opened.",
                                  Fault::Io};
    }

    /// After a kill while files were being replaced.
    bool recover() {
        // Giving the journal its second name was the last thing before the first replacement.
        const std::int64_t start = timeOf(folder_ / replacingName, &stat::st_ctim);
        if (!isPartlyInGit(start)) {
            return takeBack();
        }
        if (!(isAsItWasLeft(start) ? replace(true) : setState(replacingName, stagingName))) {
            return false;
        }
        tidy();
        return true;
    }

    /// Leaves alone a file that someone has changed since.
    bool takeBack() {
        for (const Item& item : items_) {
            std::error_code ignored;
            if (markOf(bytesAt(item.path)) != item.newMark) {
                continue;
            }
            if (item.oldMark.empty()
                    ? !remove(item.path)
                    : fs::exists(item.backup, ignored) && !move(item.backup, item.path)) {
                return false;
            }
        }
        if (!flush(false) || !setState(replacingName, stagingName)) {
            return false;
        }
        tidy();
        return true;
    }

    /// If this fails, the journal stays, and the next commit or load tries again.
    void tidy(bool mayHaveNewCopies = true) {
        if (items_.size() > 1 && !remove(folder_ / unfinishedSaveFile)) {
            return;
        }
        if (!forEachItem([&](const Item& item) {
                return (!mayHaveNewCopies || remove(item.fresh)) &&
                       (item.oldMark.empty() || remove(item.backup));
            })) {
            return;
        }
        for (const fs::path& folder : folders()) {
            // Succeeds only for a folder that is empty, such as that of a type with no records
            // left.
            ::rmdir(folder.c_str());
        }
        remove(folder_ / stagingName);
    }

    const Error& error() const { return error_; }

private:
    /// Whether git has been at work, and now has one of the new files as its own.
    bool isPartlyInGit(std::int64_t since) const {
        const auto hasChanged = [&](const char* name) {
            const auto file = gitPath(folder_, name);
            return file && timeOf(*file, &stat::st_mtim) >= since;
        };
        std::vector<std::string> replaced;
        for (const Item& item : items_) {
            if (markOf(bytesAt(item.path)) == item.newMark) {
                replaced.push_back(item.file);
            }
        }
        return (hasChanged("index") || hasChanged("logs/HEAD")) &&
               !filesAsGitHasThem(folder_, replaced).empty();
    }

    /// Whether some files are the very ones that the commit put there, and nobody has written any.
    bool isAsItWasLeft(std::int64_t since) const {
        bool hasOwnFile = false;
        for (const Item& item : items_) {
            std::error_code ignored;
            const std::string mark = markOf(bytesAt(item.path));
            const bool isWaiting =
                item.newMark.empty() ? !mark.empty() : fs::exists(item.fresh, ignored);
            if (mark != (isWaiting ? item.oldMark : item.newMark) ||
                timeOf(item.path, &stat::st_mtim) > since) {
                return false;
            }
            hasOwnFile = hasOwnFile || (!isWaiting && !mark.empty());
        }
        return hasOwnFile;
    }

    bool stage(const std::vector<const FileChange*>& changes) {
        if (!write(folder_ / stagingName, journal_.dump(), folder_ / stagingName)) {
            return false;
        }
        if (!forEachItem([&](const Item& item) {
                const FileChange& change = *changes[&item - items_.data()];
                return (!change.after || write(item.fresh, *change.after, item.path)) &&
                       (!change.before || write(item.backup, *change.before, item.path));
            })) {
            return false;
        }
        const fs::path sign = folder_ / unfinishedSaveFile;
        return (items_.size() == 1 || write(sign, unfinishedSaveText, sign)) && flush(true);
    }

    bool replace(bool isResumed = false) {
        const auto removeOld = [&](const Item& item) {
            return !item.newMark.empty() || remove(item.path);
        };
        const auto putInPlace = [&](const Item& item) {
            return item.newMark.empty() ||
                   (isResumed && markOf(bytesAt(item.path)) == item.newMark) ||
                   move(item.fresh, item.path);
        };
        // Deleting comes first, for a rename that changes only case on a disk that ignores case.
        return setState(stagingName, replacingName) && forEachItem(removeOld) &&
               forEachItem(putInPlace) && flush(false) && setState(replacingName, stagingName);
    }

    bool setState(const char* from, const char* to) {
        std::error_code ignored;
        if (fs::exists(folder_ / from, ignored) && !move(folder_ / from, folder_ / to)) {
            return false;
        }
        // Some file systems cannot flush a folder.
        flushPath(folder_, ::fsync);
        return true;
    }

    std::set<fs::path> folders() const {
        std::set<fs::path> all;
        for (const Item& item : items_) {
            all.insert(item.path.parent_path());
        }
        return all;
    }

    bool flush(bool withCopies) {
        // One flush of the whole disk is slower than a few of single files, and far faster than
        // many.
        constexpr std::size_t mostOneByOne = 50;
        return step(folder_, [&] {
            const bool isMany = items_.size() > mostOneByOne;
            bool isFlushed =
                !withCopies || flushPath(folder_ / stagingName, isMany ? ::syncfs : ::fsync);
            for (const Item& item : withCopies && !isMany ? std::span(items_) : std::span<Item>()) {
                isFlushed = isFlushed && (item.newMark.empty() || flushPath(item.fresh, ::fsync)) &&
                            (item.oldMark.empty() || flushPath(item.backup, ::fsync));
            }
            const int cause = errno;
            for (const fs::path& folder : folders()) {
                flushPath(folder, ::fsync);
            }
            errno = cause;
            return isFlushed;
        });
    }

    /// On all cores unless a hook counts the steps, and only until one fails.
    bool forEachItem(const std::function<bool(const Item&)>& action) {
        if (hook_) {
            return std::ranges::all_of(items_, action);
        }
        std::atomic<bool> isWell = true;
        forEachIndexInParallel(items_.size(), [&](std::size_t index) {
            if (isWell && !action(items_[index])) {
                isWell = false;
            }
        });
        return isWell;
    }

    /// The copy gets the permissions of `target`, which a failure is blamed on.
    bool write(const fs::path& copy, const std::string& bytes, const fs::path& target) {
        return step(target, [&] { return writeNewFile(copy, bytes, target); });
    }

    bool move(const fs::path& from, const fs::path& to) {
        return step(to, [&] { return ::rename(from.c_str(), to.c_str()) == 0; });
    }

    bool remove(const fs::path& path) {
        return step(path, [&] {
            return ::unlink(path.c_str()) == 0 || errno == ENOENT || errno == ENOTDIR;
        });
    }

    bool step(const fs::path& path, const std::function<bool()>& action) {
        int cause = hook_ ? hook_() : 0;
        if (cause == 0 && action()) {
            return true;
        }
        cause = cause != 0 ? cause : errno;
        const std::lock_guard lock(errorMutex_);
        error_ = {"Cannot write " + path.string() + ": " + std::generic_category().message(cause) +
                      ".",
                  Fault::Io};
        return false;
    }

    fs::path folder_;
    Json journal_;
    const StepHook& hook_;
    std::vector<Item> items_;
    Error error_;
    std::mutex errorMutex_;
};

bool isJournal(const Json& journal) {
    const auto staysInside = [](const Json& entry) {
        const fs::path file = textOf(entry, "file");
        return !file.empty() && file.is_relative() && std::ranges::count(file, "..") == 0;
    };
    const Json* files = findChild(journal, "files");
    return files != nullptr && files->is_array() &&
           journal.value("format", Json()) == journalFormat &&
           std::ranges::all_of(*files, staysInside);
}

/// Needs the lock for writing.
Status recoverLocked(const fs::path& folder, const StepHook& hook) {
    for (const auto* name : {replacingName, stagingName}) {
        std::error_code failure;
        if (!fs::exists(folder / name, failure)) {
            continue;
        }
        const JsonPtr journal = parseJson(bytesAt(folder / name).value_or("")).value;
        const bool isWhole = journal && isJournal(*journal);
        // A journal that was cut while it was being written has no copies yet.
        Transaction transaction(folder, isWhole ? *journal : Json{{"files", Json::array()}}, hook);
        if (name == stagingName) {
            transaction.tidy();
        } else if (!isWhole || !transaction.recover()) {
            return Error{"A save was interrupted and cannot be taken back. " +
                             (isWhole ? transaction.error().message
                                      : (folder / name).string() + " is damaged."),
                         Fault::Io};
        }
    }
    return Done{};
}

/// Whether the file has to be written.
Result<bool> needsWriting(const fs::path& file, const FileChange& change) {
    struct stat status{};
    const bool exists = ::stat(file.c_str(), &status) == 0;
    const auto bytes = exists ? readFile(file) : std::string();
    if (!bytes) {
        return bytes.error();
    }
    const std::optional<std::string> present = exists ? std::optional(*bytes) : std::nullopt;
    if (present == change.after) {
        return false;
    }
    if (present != change.before) {
        return Error{"Another program has changed " + change.file + " since it was read.",
                     Fault::Io};
    }
    // A rename would replace it all the same, behind the back of a system that locks files this
    // way.
    if (exists && (status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0) {
        return Error{"Cannot write " + file.string() + ": it is read-only.", Fault::Io};
    }
    return true;
}

} // namespace

Status commitFiles(const fs::path& folder, const std::vector<FileChange>& changes,
                   const StepHook& hook) {
    std::error_code failure;
    fs::create_directories(folder, failure);
    const FolderLock lock(folder, FolderLock::For::Writing);
    if (Status recovered = lock.status() ? recoverLocked(folder, hook) : lock.status();
        !recovered) {
        return recovered;
    }
    std::vector<const FileChange*> needed;
    Json journal = {{"format", journalFormat}, {"files", Json::array()}};
    std::vector<Result<bool>> needs(changes.size(), false);
    forEachIndexInParallel(changes.size(), [&](std::size_t index) {
        needs[index] = needsWriting(folder / changes[index].file, changes[index]);
    });
    for (const FileChange& change : changes) {
        const Result<bool>& isNeeded = needs[&change - changes.data()];
        if (!isNeeded) {
            return isNeeded.error();
        }
        if (*isNeeded) {
            needed.push_back(&change);
            journal["files"].push_back({{"file", change.file},
                                        {"old", markOf(change.before)},
                                        {"new", markOf(change.after)}});
        }
    }
    return needed.empty() ? Done{} : Transaction(folder, std::move(journal), hook).run(needed);
}

bool isHalfReplaced(const fs::path& folder) {
    std::error_code failure;
    return fs::exists(folder / replacingName, failure);
}

Status recoverFiles(const fs::path& folder, const StepHook& hook) {
    std::error_code failure;
    if (!fs::exists(folder / replacingName, failure) &&
        !fs::exists(folder / stagingName, failure)) {
        return Done{};
    }
    const FolderLock lock(folder, FolderLock::For::Writing);
    return lock.status() ? recoverLocked(folder, hook) : lock.status();
}

} // namespace playbench::editor

#include "editor/project/store/git.h"

#include "editor/project/store/git_program.h"
#include "runtime/base/files.h"

#include <QRegularExpression>

namespace playbench::editor {
namespace {

std::set<std::string> filesListedByGit(const std::filesystem::path& folder, const QString& which) {
    std::set<std::string> files;
    const auto output = runGit(folder, {"ls-files", "-z", which});
    for (const QByteArray& file : output ? output->split('\0') : QByteArrayList()) {
        files.insert(file.toStdString());
    }
    return files;
}

/// Told from git's own files, because the editor asks every second.
bool isMergeUnderway(const std::filesystem::path& folder) {
    std::error_code ignored;
    std::filesystem::path top = std::filesystem::weakly_canonical(folder, ignored);
    while (top != top.parent_path() && !std::filesystem::exists(top / ".git", ignored)) {
        top = top.parent_path();
    }
    // In a linked work tree, .git is a file that says "gitdir: FOLDER".
    const auto link = readFile(top / ".git");
    const std::filesystem::path own =
        top /
        (link ? QString::fromStdString(*link).section(' ', 1).trimmed().toStdString() : ".git");
    return std::filesystem::exists(own / "MERGE_MSG", ignored);
}

/// A squash leaves only its message, which lists their commits from the latest.
std::optional<PendingMerge> pendingSquash(const std::filesystem::path& folder) {
    static const QRegularExpression latest("^commit ([0-9a-f]+)",
                                           QRegularExpression::MultilineOption);
    const auto file = gitPath(folder, "SQUASH_MSG");
    const auto message = file ? readFile(*file) : file.error();
    const QString theirs =
        message ? latest.match(QString::fromStdString(*message)).captured(1) : "";
    if (theirs.isEmpty()) {
        return std::nullopt;
    }
    const auto ours = firstLineOfGit(folder, {"rev-parse", "HEAD"});
    const auto base = firstLineOfGit(folder, {"merge-base", "HEAD", theirs});
    return ours && base ? std::optional(PendingMerge{*base, *ours, theirs.toStdString(), *file})
                        : std::nullopt;
}

} // namespace

Status registerMergeDriver(const std::filesystem::path& folder, const std::string& command) {
    const auto set = runGit(
        folder, {"config", "--local", "merge.playbench.driver", QString::fromStdString(command)});
    return set ? Status(Done{}) : set.error();
}

Result<std::filesystem::path> gitPath(const std::filesystem::path& folder,
                                      const std::string& name) {
    const auto path =
        firstLineOfGit(folder, {"rev-parse", "--git-path", QString::fromStdString(name)});
    return path ? Result<std::filesystem::path>(folder / *path) : path.error();
}

Result<std::string> pathInRepository(const std::filesystem::path& folder) {
    return firstLineOfGit(folder, {"rev-parse", "--show-prefix"});
}

bool hasSharedHooks(const std::filesystem::path& folder) {
    return static_cast<bool>(runGit(folder, {"config", "--get", "core.hooksPath"}));
}

std::set<std::string> filesAsGitHasThem(const std::filesystem::path& folder,
                                        const std::vector<std::string>& files) {
    const std::set<std::string> tracked = filesListedByGit(folder, "--cached");
    if (!tracked.contains(RecordKey::project().file())) {
        return {};
    }
    const std::set<std::string> modified = filesListedByGit(folder, "--modified");
    std::set<std::string> same;
    for (const std::string& file : files) {
        if (std::error_code failure; tracked.contains(file)
                                         ? !modified.contains(file)
                                         : !std::filesystem::exists(folder / file, failure)) {
            same.insert(file);
        }
    }
    return same;
}

std::optional<PendingMerge> pendingMerge(const std::filesystem::path& folder) {
    for (const bool isPick : {false, true}) {
        const QString name = isPick ? "CHERRY_PICK_HEAD" : "MERGE_HEAD";
        const auto theirs = firstLineOfGit(folder, {"rev-parse", "--verify", name});
        if (!theirs) {
            continue;
        }
        const auto ours = firstLineOfGit(folder, {"rev-parse", "HEAD"});
        const auto base =
            firstLineOfGit(folder, isPick ? QStringList{"rev-parse", "--verify", name + "^"}
                                          : QStringList{"merge-base", "HEAD", name});
        if (const auto head = gitPath(folder, name.toStdString()); ours && base && head) {
            return PendingMerge{*base, *ours, *theirs, *head, isPick};
        }
    }
    return pendingSquash(folder);
}

std::vector<Diagnostic> deletionConflicts(const std::filesystem::path& folder) {
    const auto unmerged =
        isMergeUnderway(folder) ? runGit(folder, {"ls-files", "-z", "--unmerged"}) : QByteArray();
    // Each entry is "MODE HASH STAGE<tab>FILE". Stage 1 is the base, 2 ours and 3 theirs.
    std::map<std::string, std::string> stagesByFile;
    for (const QByteArray& entry : unmerged ? unmerged->split('\0') : QByteArrayList()) {
        if (const qsizetype tab = entry.indexOf('\t'); tab > 0 && entry.endsWith(".json")) {
            stagesByFile[entry.mid(tab + 1).toStdString()] += entry[tab - 1];
        }
    }
    std::vector<Diagnostic> conflicts;
    for (const auto& [file, stages] : stagesByFile) {
        if (stages == "12" || stages == "13") {
            conflicts.push_back(
                {.code = "merge-conflict",
                 .message = std::string(stages == "12" ? "They deleted this file, and we"
                                                       : "We deleted this file, and they") +
                            " changed it. Keep it with 'git add', or delete it with 'git rm'.",
                 .file = file});
        }
    }
    return conflicts;
}

std::optional<PendingMerge> pendingRebase(const std::filesystem::path& folder) {
    for (const char* name : {"rebase-merge", "rebase-apply"}) {
        const auto state = gitPath(folder, name);
        const auto commitIn = [&](const char* file) {
            const auto text = state ? readFile(*state / file) : state.error();
            return text ? QString::fromStdString(*text).trimmed() : QString();
        };
        const QString ours = commitIn("onto");
        const QString theirs = commitIn("orig-head");
        if (const auto base =
                ours.isEmpty() ? Error{} : firstLineOfGit(folder, {"merge-base", ours, theirs})) {
            return PendingMerge{*base, ours.toStdString(), theirs.toStdString(),
                                *state / "orig-head"};
        }
    }
    return std::nullopt;
}

Status commitStagedFiles(const std::filesystem::path& folder, const std::string& message) {
    const auto committed =
        runGit(folder, {"commit", "--file=-"}, QByteArray::fromStdString(message));
    return committed ? Status(Done{}) : committed.error();
}

Status stageFiles(const std::filesystem::path& folder, const std::vector<std::string>& files) {
    QByteArray list;
    for (const std::string& file : files) {
        list += QByteArray::fromStdString(file) + '\n';
    }
    const auto added = runGit(folder, {"add", "--pathspec-from-file=-"}, list);
    return added ? Status(Done{}) : added.error();
}

} // namespace playbench::editor

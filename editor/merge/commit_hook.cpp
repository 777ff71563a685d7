#include "editor/merge/commit_hook.h"

#include "editor/merge/entry_uses.h"
#include "editor/project/store/git.h"
#include "editor/project/store/revisions/revision.h"
#include "editor/project/store/storage.h"
#include "runtime/base/files.h"
#include "runtime/base/hash.h"

#include <QStringList>

namespace playbench::editor {
namespace {

namespace fs = std::filesystem;

// With GIT_DIR set, git would take the project's folder for the top of the work tree.
constexpr std::string_view hookHeader =
    "#!/bin/sh\n"
    "# Written by 'playbench setup', with a line for each project.\n"
    "unset GIT_DIR\n";

std::string identityOf(const PendingMerge& merge) {
    return merge.ours + " " + merge.theirs;
}

/// Whether this very attempt has been repaired. git writes its own file anew for each attempt, and
/// once more when a hook has stopped a merge.
bool wasRepaired(const PendingMerge& merge, const fs::path& receipt) {
    const auto grace = std::chrono::seconds(merge.isPick ? 0 : 5);
    const auto noted = readFile(receipt);
    std::error_code failure;
    return noted && *noted == identityOf(merge) &&
           fs::last_write_time(merge.head, failure) <=
               fs::last_write_time(receipt, failure) + grace;
}

Status installHook(const fs::path& folder, const std::string& name, const std::string& program) {
    const auto hook = gitPath(folder, "hooks/" + name);
    const auto project = pathInRepository(folder);
    if (!hook || !project) {
        return !hook ? hook.error() : project.error();
    }
    const std::string call = " precommit " + quotedForShell("./" + *project) + " \"$1\"";
    // Only a finding stops the commit, and not a program that has been removed.
    const std::string line = quotedForShell(program) + call + "; [ $? -ne 1 ] || exit 1";
    const auto present = readFile(*hook);
    if (std::error_code failure;
        hasSharedHooks(folder) ||
        (fs::exists(*hook, failure) && !(present && present->starts_with(hookHeader)))) {
        return present && present->find(call) != std::string::npos
                   ? Status(Done{})
                   : Error{"Your git hooks were left as they are. To have merges checked across "
                           "files, add this line to " +
                           hook->lexically_normal().string() + ":\n" + line};
    }
    QStringList lines = QString::fromStdString(present ? *present : std::string(hookHeader))
                            .split('\n', Qt::SkipEmptyParts);
    lines.removeIf([&](const QString& old) { return old.contains(QString::fromStdString(call)); });
    Status written =
        writeFileAtomically(*hook, lines.join('\n').toStdString() + "\n" + line + "\n");
    std::error_code ignored;
    fs::permissions(*hook, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                    fs::perm_options::add, ignored);
    return written;
}

Result<MergeRepair> repairAndStage(const fs::path& folder, const PendingMerge& merge) {
    const auto base = loadRevision(folder, merge.base, IfUnreadable::KeepAsFault);
    const auto ours = loadRevision(folder, merge.ours, IfUnreadable::KeepAsFault);
    const auto theirs = loadRevision(folder, merge.theirs, IfUnreadable::KeepAsFault);
    const auto merged = loadProject(folder);
    if (!base || !ours || !theirs || !merged) {
        // One of them has no project here, so nothing in it has been merged.
        return MergeRepair();
    }
    MergeRepair repair;
    const std::vector<Patch> patches =
        followEntries({*base, *ours, *theirs}, *merged, [&](const Conflict& conflict) {
            repair.conflicts.push_back(conflict);
            return Side::Undecided;
        });
    if (patches.empty()) {
        return repair;
    }
    for (const Patch& patch : patches) {
        repair.files.push_back(patch.key.file());
    }
    Status done = storePatches(folder, *merged, patches);
    done = done ? stageFiles(folder, repair.files) : done;
    return done ? Result<MergeRepair>(std::move(repair)) : done.error();
}

} // namespace

std::string quotedForShell(const std::string& word) {
    return "'" + QString::fromStdString(word).replace("'", R"('\'')").toStdString() + "'";
}

Status installHooks(const fs::path& folder, const std::string& program) {
    std::string advice;
    for (const char* name : {"prepare-commit-msg", "post-rewrite"}) {
        if (const Status installed = installHook(folder, name, program); !installed) {
            advice += (advice.empty() ? "" : "\n") + installed.error().message;
        }
    }
    return advice.empty() ? Status(Done{}) : Error{advice};
}

Result<MergeRepair> repairPendingMerge(const fs::path& folder, bool isNewMerge) {
    const auto merge = pendingMerge(folder);
    if (!merge || pendingRebase(folder)) {
        return MergeRepair();
    }
    const fs::path receipt =
        merge->head.parent_path() / ("playbench_repaired_" + hashText(hashBytes(folder.native())));
    if (!isNewMerge && wasRepaired(*merge, receipt)) {
        return MergeRepair();
    }
    auto repair = repairAndStage(folder, *merge);
    const Status noted = repair && !repair->files.empty()
                             ? writeFileAtomically(receipt, identityOf(*merge))
                             : Done{};
    return noted ? std::move(repair) : noted.error();
}

Result<MergeRepair> repairFinishedRebase(const fs::path& folder) {
    const auto rebase = pendingRebase(folder);
    auto repair = rebase ? repairAndStage(folder, *rebase) : MergeRepair();
    const Status committed = repair && !repair->files.empty()
                                 ? commitStagedFiles(folder, "Follow entries that the rebase moved")
                                 : Done{};
    return committed ? std::move(repair) : committed.error();
}

} // namespace playbench::editor

#pragma once

#include "editor/project/conflict_notes.h"
#include "runtime/base/result.h"

#include <filesystem>

/// git calls a merge driver only for a file that both sides changed. What goes wrong between files
/// is caught by hooks: just before a commit, and at the end of a rebase.
namespace playbench::editor {

std::string quotedForShell(const std::string& word);

/// Has git run `program precommit` for this project. A hook that is not ours is left as it is, and
/// the failure then says what to add to it.
Status installHooks(const std::filesystem::path& folder, const std::string& program);

/// What had to be done to a merge that git thought complete.
struct MergeRepair {
    /// Rewritten and staged.
    std::vector<std::string> files;
    /// Noted in those files.
    std::vector<Conflict> conflicts;
};

/// If git is about to commit a merge or a picked commit, lets what names an entry follow
/// it. It does so once, unless `isNewMerge` says that the merge has been started again.
Result<MergeRepair> repairPendingMerge(const std::filesystem::path& folder, bool isNewMerge);

/// The same for a rebase, in a commit of its own. Stopping one of its commits would be of no use,
/// as git would then apply that commit a second time.
Result<MergeRepair> repairFinishedRebase(const std::filesystem::path& folder);

} // namespace playbench::editor

#pragma once

#include "editor/project/project.h"
#include "runtime/base/result.h"

#include <filesystem>
#include <set>

/// What Playbench asks of the git program.
namespace playbench::editor {

/// Tells the repository around `folder` which command the attribute merge=playbench means.
Status registerMergeDriver(const std::filesystem::path& folder, const std::string& command);

/// Where the repository around `folder` keeps one of its own files, such as "index".
Result<std::filesystem::path> gitPath(const std::filesystem::path& folder, const std::string& name);

/// The way from the top of the repository to `folder`, with a "/" at its end unless it is empty.
Result<std::string> pathInRepository(const std::filesystem::path& folder);

/// Whether git's settings put the hooks in a folder that is not this clone's alone.
bool hasSharedHooks(const std::filesystem::path& folder);

/// Those of `files` that are in `folder` as git's index has them, or are missing from both. Empty
/// if git does not track the project.
std::set<std::string> filesAsGitHasThem(const std::filesystem::path& folder,
                                        const std::vector<std::string>& files);

/// The errors for records that one side of an unfinished merge deleted and the other changed. git
/// runs no merge driver for these, so their files hold no note.
std::vector<Diagnostic> deletionConflicts(const std::filesystem::path& folder);

/// A merge, a squash or a pick before its result is committed, or a rebase that has made its last
/// commit.
struct PendingMerge {
    /// Commits.
    std::string base;
    std::string ours;
    std::string theirs;
    /// The file in which git names theirs.
    std::filesystem::path head;
    bool isPick = false;
};

std::optional<PendingMerge> pendingMerge(const std::filesystem::path& folder);
std::optional<PendingMerge> pendingRebase(const std::filesystem::path& folder);

Status stageFiles(const std::filesystem::path& folder, const std::vector<std::string>& files);
Status commitStagedFiles(const std::filesystem::path& folder, const std::string& message);

} // namespace playbench::editor

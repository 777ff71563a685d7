#pragma once

#include "runtime/base/result.h"

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

/// Changes many files of a folder all or not at all. docs/formats.md describes the journal.
namespace playbench::editor {

/// Lies in the folder while its files are half replaced. Unlike the journal, git does not ignore
/// it.
constexpr auto unfinishedSaveFile = "UNFINISHED_SAVE.txt";

struct FileChange {
    /// Relative to the folder.
    std::string file;
    /// What the writer believes that it holds; empty if that there is no such file.
    std::optional<std::string> before;
    /// Empty to delete it.
    std::optional<std::string> after;
};

/// Runs before each step that touches the disk, and returns an `errno` to fail it with, or 0.
/// Root can write anywhere and disks are rarely full, so this is how tests reach every step.
using StepHook = std::function<int()>;

/// Refuses to replace a file that is read-only, or that holds neither `before` nor `after`.
Status commitFiles(const std::filesystem::path& folder, const std::vector<FileChange>& changes,
                   const StepHook& hook = {});

/// Whether a commit is under way, or was killed, with some files replaced and others not.
bool isHalfReplaced(const std::filesystem::path& folder);

/// Takes back a commit that was killed halfway, if there is one. If git has since staged or
/// committed that half, it finishes the commit instead. It never changes what git has put there.
Status recoverFiles(const std::filesystem::path& folder, const StepHook& hook = {});

} // namespace playbench::editor

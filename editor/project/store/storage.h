#pragma once

#include "editor/project/project.h"
#include "editor/project/store/transaction.h"

#include <unordered_map>

/// A project's folder.
namespace playbench::editor {

constexpr int projectFormat = 1;

/// The folder that `path` means: itself, or the one around a project.json.
std::filesystem::path projectFolder(const std::filesystem::path& path);

/// Broken content loads, with faults. Fails only if there is no project, it is past a limit, or
/// a newer version wrote it. A save that was killed halfway is taken back first.
Result<Project> loadProject(const std::filesystem::path& path);

/// A project as its folder held it, with what tells cheaply whether a file has changed since.
struct Snapshot {
    using Stamps = std::unordered_map<RecordKey, std::uint64_t, RecordKeyHash>;

    Project project = Project();
    std::shared_ptr<const Stamps> stamps = {};
};

/// As loadProject, but reads only the files that may have changed since `earlier`, and shares the
/// records whose bytes have not.
Result<Snapshot> takeSnapshot(const std::filesystem::path& path, const Snapshot& earlier = {});

/// Refuses a project.json of a newer format. `place` names it in the message.
Status checkFormat(const Record& project, const std::string& place);

/// Writes the patches, all or none, to the folder that held `saved`. It never replaces a file
/// that holds something else than `saved` says. `changes` to other files are part of the same step.
Status storePatches(const std::filesystem::path& folder, const Project& saved,
                    const std::vector<Patch>& patches, const StepHook& hook = {},
                    std::vector<FileChange> changes = {});

/// Stores the records in which `project` differs from `saved`, and brings `saved` up to date.
Status saveProject(const std::filesystem::path& folder, const Project& project, Project& saved,
                   const StepHook& hook = {});

} // namespace playbench::editor

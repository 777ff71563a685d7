#pragma once

#include "editor/project/store/storage.h"

namespace playbench::editor {

/// Notices changes to a project's records and assets by looking again, because a folder watch
/// misses writes in place.
class ChangePoll {
public:
    /// Changes to the file `ignored` do not count.
    ChangePoll(const std::filesystem::path& project, const std::filesystem::path& ignored);

    /// Empty if nothing has changed since the last call. The first call always has a value.
    std::optional<Result<Project>> next();

private:
    std::string listAssets() const;

    std::filesystem::path folder_;
    std::filesystem::path ignored_;
    Snapshot snapshot_;
    /// Of the assets, or the message of the last failure.
    std::optional<std::string> seen_;
};

} // namespace playbench::editor

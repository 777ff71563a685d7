#pragma once

#include "runtime/base/result.h"

#include <chrono>
#include <filesystem>

namespace playbench::editor {

/// While one is held, no commit to the folder is under way. The system frees it on a kill.
class FolderLock {
public:
    enum class For : std::uint8_t { Reading, Writing };

    /// Waits for other programs, but no longer than `patience`.
    FolderLock(const std::filesystem::path& folder, For purpose,
               std::chrono::seconds patience = std::chrono::seconds(15));
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

    /// Fails if another program kept its lock, and then the folder must be left alone.
    const Status& status() const { return status_; }

private:
    int descriptor_;
    Status status_ = Done{};
};

} // namespace playbench::editor

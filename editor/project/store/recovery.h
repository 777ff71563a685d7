#pragma once

#include "editor/project/project.h"
#include "runtime/base/result.h"

#include <filesystem>
#include <memory>

class QLockFile;

namespace playbench::editor {

/// A file of unsaved edits, outside the project, which outlives an editor that crashes. Whoever
/// holds the object owns the file.
class RecoveryFile {
public:
    /// A new one for the project in `folder`. Nothing is written yet.
    static std::unique_ptr<RecoveryFile> create(const std::filesystem::path& folder);
    /// Those that editors of this project have left behind, the oldest first.
    static std::vector<std::unique_ptr<RecoveryFile>>
    findAbandoned(const std::filesystem::path& folder);

    explicit RecoveryFile(const std::filesystem::path& file);
    RecoveryFile(const RecoveryFile&) = delete;
    RecoveryFile& operator=(const RecoveryFile&) = delete;
    ~RecoveryFile();

    /// Each patch goes from what was saved to what was edited. Without any, the file is deleted.
    Status write(const std::vector<Patch>& patches) const;
    Result<std::vector<Patch>> read() const;

private:
    std::filesystem::path file_;
    std::unique_ptr<QLockFile> lock_;
};

} // namespace playbench::editor

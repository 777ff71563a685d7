#pragma once

#include "editor/merge/merge.h"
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

/// What a recovery file should hold: the edits, and patches that change nothing for the records
/// whose entries they name, so that it can be told later whether those have moved.
std::vector<Patch> editsToKeep(const Project& saved, const Project& edited);

/// The patches that bring recovered edits into the project as it is now.
std::vector<Patch> restoreEdits(const Project& present, const std::vector<Patch>& edits,
                                const Chooser& choose);

} // namespace playbench::editor

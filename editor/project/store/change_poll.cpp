#include "editor/project/store/change_poll.h"

#include <QDateTime>
#include <QDirIterator>

#include <utility>

namespace playbench::editor {

ChangePoll::ChangePoll(const std::filesystem::path& project, const std::filesystem::path& ignored)
    : folder_(projectFolder(project)), ignored_(QFileInfo(ignored).filesystemAbsoluteFilePath()) {}

std::string ChangePoll::listAssets() const {
    std::string listing;
    for (QDirIterator files(QDir(folder_ / "assets").path(), QDir::Files,
                            QDirIterator::Subdirectories);
         files.hasNext();) {
        if (const QFileInfo file = files.nextFileInfo();
            file.filesystemAbsoluteFilePath() != ignored_) {
            listing += file.filePath().toStdString() + " " + std::to_string(file.size()) + " " +
                       std::to_string(file.metadataChangeTime().toMSecsSinceEpoch()) + "\n";
        }
    }
    return listing;
}

std::optional<Result<Project>> ChangePoll::next() {
    auto snapshot = takeSnapshot(folder_, snapshot_);
    const std::string now = snapshot ? listAssets() : snapshot.error().message;
    const bool differs = std::exchange(seen_, now) != now;
    if (!snapshot) {
        return differs ? std::optional(Result<Project>(snapshot.error())) : std::nullopt;
    }
    const Project former = std::exchange(snapshot_, std::move(*snapshot)).project;
    const Project& project = snapshot_.project;
    if (differs || former.faults() != project.faults() ||
        former.allRecords() != project.allRecords()) {
        return project;
    }
    return std::nullopt;
}

} // namespace playbench::editor

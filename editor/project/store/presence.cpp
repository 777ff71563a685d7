#include "editor/project/store/presence.h"

#include <QDir>
#include <QUuid>

namespace playbench::editor {
namespace {

constexpr auto prefix = ".playbench-open-";

} // namespace

Presence::Presence(const std::filesystem::path& folder)
    : folder_(folder), name_(prefix + QUuid::createUuid().toString(QUuid::Id128) + ".lock"),
      mark_(QDir(folder).filePath(name_)) {
    mark_.tryLock(0);
}

std::vector<std::string> Presence::others() const {
    std::vector<std::string> editors;
    const QDir folder(folder_);
    for (const QString& name :
         folder.entryList({prefix + QString("*.lock")}, QDir::Files | QDir::Hidden)) {
        QLockFile mark(folder.filePath(name));
        mark.setStaleLockTime(0);
        qint64 process = 0;
        QString host;
        if (name != name_ && !mark.tryLock(0) && mark.getLockInfo(&process, &host, nullptr)) {
            editors.push_back("process " + std::to_string(process) + " on " + host.toStdString());
        }
    }
    return editors;
}

} // namespace playbench::editor

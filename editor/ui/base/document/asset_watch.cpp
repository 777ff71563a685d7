#include "editor/ui/base/document/asset_watch.h"

#include "editor/schema/fields.h"

#include <QApplication>
#include <QDateTime>
#include <QDirIterator>
#include <QtConcurrentRun>

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {
namespace {

constexpr int shortestLookPauseMilliseconds = 1000;
/// Keeps the looking to a few percent of a core, however many files there are.
constexpr int pausePerLook = 30;

std::set<RecordKey> recordsNaming(const Project& project, const std::set<std::string>& paths) {
    std::set<RecordKey> keys;
    for (const RecordPtr& record : project.allRecords()) {
        if (!record->value) {
            continue;
        }
        schema::forEachField(project.schemaOf(record->key.type), *record->value,
                             [&](const schema::Field& field) {
                                 if (!field.node.asset.empty() && field.value.is_string() &&
                                     paths.contains(field.value.get<std::string>())) {
                                     keys.insert(record->key);
                                 }
                             });
    }
    return keys;
}

} // namespace

AssetWatch::AssetWatch(Document& document, QObject* parent) : QObject(parent), document_(document) {
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, &AssetWatch::startLooking);
    connect(&job_, &QFutureWatcherBase::finished, this, &AssetWatch::finishLooking);
    connect(&document, &Document::replaced, this, [this] {
        known_ = document_.isOpen() ? stampsIn(document_.folder()) : Stamps();
        timer_.start(shortestLookPauseMilliseconds);
    });
}

AssetWatch::Stamps AssetWatch::stampsIn(const std::filesystem::path& folder) {
    const QDir project(folder);
    Stamps stamps;
    for (QDirIterator files(project.filePath("assets"), QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();) {
        const QFileInfo file = files.nextFileInfo();
        stamps[project.relativeFilePath(file.filePath()).toStdString()] = {
            file.size(), file.metadataChangeTime().toMSecsSinceEpoch()};
    }
    return stamps;
}

AssetWatch::Look AssetWatch::lookAt(const std::filesystem::path& folder, const Project& project,
                                    const Stamps& known) {
    Look look = {folder, stampsIn(folder)};
    Stamps changed;
    std::ranges::set_symmetric_difference(known, look.stamps,
                                          std::inserter(changed, changed.end()));
    std::set<std::string> paths;
    for (const auto& file : changed) {
        paths.insert(file.first);
    }
    if (!paths.empty()) {
        look.affected = recordsNaming(project, paths);
    }
    return look;
}

void AssetWatch::startLooking() {
    if (document_.isOpen() && !job_.isRunning()) {
        duration_.start();
        job_.setFuture(QtConcurrent::run(lookAt, document_.folder(), document_.project(), known_));
    }
}

void AssetWatch::finishLooking() {
    timer_.start(std::max(shortestLookPauseMilliseconds,
                          pausePerLook * static_cast<int>(duration_.elapsed())));
    // A dialog's preview, a menu and a drag count on the project standing still.
    const bool isBusy = QApplication::activeModalWidget() != nullptr ||
                        QApplication::activePopupWidget() != nullptr ||
                        QApplication::mouseButtons() != Qt::NoButton;
    if (Look look = job_.result(); look.folder == document_.folder() && !isBusy) {
        known_ = std::move(look.stamps);
        document_.refresh(look.affected);
    }
}

} // namespace playbench::editor::ui

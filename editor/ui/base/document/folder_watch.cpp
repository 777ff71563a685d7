#include "editor/ui/base/document/folder_watch.h"

#include <QDir>
#include <QGuiApplication>
#include <QtConcurrentRun>

namespace playbench::editor::ui {
namespace {

/// Long enough for git to finish with a handful of files, so that they come in as one step.
constexpr int settlingMilliseconds = 200;
constexpr int shortestPauseMilliseconds = 1000;
/// Keeps a large project's idle reading to a few percent of a core.
constexpr int pausePerReading = 30;

} // namespace

FolderWatch::FolderWatch(const Document& document, QObject* parent)
    : QObject(parent), document_(document) {
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, &FolderWatch::startReading);
    connect(&job_, &QFutureWatcherBase::finished, this, &FolderWatch::finishReading);
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, &FolderWatch::readSoon);
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this,
            [this](Qt::ApplicationState state) {
                if (state == Qt::ApplicationActive) {
                    readSoon();
                }
            });
    connect(&document, &Document::replaced, this, [this] {
        if (!watcher_.directories().empty()) {
            watcher_.removePaths(watcher_.directories());
        }
        watchFolders();
        timer_.start(shortestPauseMilliseconds);
    });
}

void FolderWatch::watchFolders() {
    if (!document_.isOpen()) {
        return;
    }
    const QDir folder(document_.folder());
    for (const QString& name :
         folder.entryList(QDir::Dirs | QDir::NoDotAndDotDot) + QStringList{"."}) {
        if (const QString path = QDir::cleanPath(folder.filePath(name));
            !watcher_.directories().contains(path)) {
            watcher_.addPath(path);
        }
    }
}

void FolderWatch::readSoon() {
    timer_.start(settlingMilliseconds);
}

void FolderWatch::startReading() {
    isWanted_ = job_.isRunning();
    if (isWanted_ || !document_.isOpen()) {
        return;
    }
    savedVersion_ = document_.savedVersion();
    duration_.start();
    job_.setFuture(QtConcurrent::run([folder = document_.folder(), earlier = document_.snapshot()] {
        return std::make_shared<const Result<Snapshot>>(takeSnapshot(folder, earlier));
    }));
}

void FolderWatch::finishReading() {
    // What was read before a save would look like someone taking that save back.
    const bool isCurrent = savedVersion_ == document_.savedVersion();
    if (isWanted_ || !isCurrent) {
        readSoon();
    } else if (!timer_.isActive()) {
        timer_.start(std::max(shortestPauseMilliseconds,
                              pausePerReading * static_cast<int>(duration_.elapsed())));
    }
    watchFolders();
    if (isCurrent) {
        Q_EMIT read(*job_.result());
    }
}

} // namespace playbench::editor::ui

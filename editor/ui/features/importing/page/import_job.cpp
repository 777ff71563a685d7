#include "editor/ui/features/importing/page/import_job.h"

#include <QFutureWatcher>
#include <QtConcurrentRun>

namespace playbench::editor::ui {

ImportJob::ImportJob() {
    pause_.setSingleShot(true);
    pause_.setInterval(60);
    connect(&pause_, &QTimer::timeout, this, &ImportJob::launch);
}

ImportJob::~ImportJob() {
    cancel();
}

void ImportJob::cancel() {
    pause_.stop();
    progress_.cancel();
    watcher_.reset();
    run_ = nullptr;
    finish_ = nullptr;
}

void ImportJob::schedule(std::function<void(const Progress&)> run, std::function<void()> finish) {
    cancel();
    progress_ = {};
    run_ = std::move(run);
    finish_ = std::move(finish);
    pause_.start();
    Q_EMIT busyChanged();
}

void ImportJob::launch() {
    auto watcher = std::make_unique<QFutureWatcher<void>>();
    connect(watcher.get(), &QFutureWatcherBase::finished, this, [this] {
        watcher_.release()->deleteLater();
        std::exchange(finish_, nullptr)();
        Q_EMIT busyChanged();
    });
    watcher->setFuture(
        QtConcurrent::run([run = std::exchange(run_, nullptr), progress = progress_] {
            if (!progress.isCancelled()) {
                run(progress);
            }
        }));
    watcher_ = std::move(watcher);
}

} // namespace playbench::editor::ui

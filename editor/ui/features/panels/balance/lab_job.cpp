#include "editor/ui/features/panels/balance/lab_job.h"

#include "editor/ui/base/look/text.h"

#include <QtConcurrentRun>

namespace playbench::editor::ui {

LabJob::LabJob() {
    timer_.setInterval(250);
    connect(&timer_, &QTimer::timeout, this, &LabJob::takePosts);
    connect(&future_, &QFutureWatcherBase::finished, this, [this] {
        if (isRunning()) {
            timer_.stop();
            takePosts();
            Q_EMIT finished(future_.result());
        }
    });
}

LabJob::~LabJob() {
    cancel();
}

void LabJob::start(const Work& work) {
    cancel();
    isCancelled_ = false;
    finishedRuns_ = 0;
    timer_.start();
    future_.setFuture(QtConcurrent::run([this, work] {
        const Status done = work(*this);
        return done ? QString() : qt(done.error().message);
    }));
}

void LabJob::cancel() {
    isCancelled_ = true;
    timer_.stop();
    future_.waitForFinished();
    posts_.clear();
}

void LabJob::post(std::function<void()> task) {
    const std::scoped_lock lock(mutex_);
    posts_.push_back(std::move(task));
}

Watch LabJob::watch(const std::function<void(const bots::RunResult&)>& take) {
    return {[this, take](const bots::RunResult& run) {
                ++finishedRuns_;
                if (take) {
                    post([take, run] { take(run); });
                }
            },
            &isCancelled_};
}

void LabJob::takePosts() {
    std::unique_lock lock(mutex_);
    const auto tasks = std::exchange(posts_, {});
    lock.unlock();
    for (const auto& task : tasks) {
        task();
    }
    Q_EMIT progressed();
}

} // namespace playbench::editor::ui

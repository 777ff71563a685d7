#pragma once

#include "editor/balance/batch.h"

#include <QFutureWatcher>
#include <QTimer>

#include <mutex>

namespace playbench::editor::ui {

/// One piece of the lab's work at a time, in the background.
class LabJob : public QObject {
    Q_OBJECT
public:
    /// It must hold all that it reads, and touch the window only through `post`.
    using Work = std::function<Status(LabJob&)>;

    LabJob();
    ~LabJob() override;

    /// Gives up the work before it.
    void start(const Work& work);
    /// Nothing more of the work reaches the window.
    void cancel();
    bool isRunning() const { return timer_.isActive(); }
    int finishedRuns() const { return finishedRuns_; }

    /// For the work: has the window's thread do this soon, in order.
    void post(std::function<void()> task);
    /// For the work: counts each run, and posts it to `take` if there is one.
    Watch watch(const std::function<void(const bots::RunResult&)>& take = {});

Q_SIGNALS:
    void progressed();
    /// Not after `cancel`. The message is empty if all went well.
    void finished(const QString& failure);

private:
    void takePosts();

    QFutureWatcher<QString> future_;
    QTimer timer_;
    std::atomic_bool isCancelled_ = false;
    std::atomic_int finishedRuns_ = 0;
    std::mutex mutex_;
    std::vector<std::function<void()>> posts_;
};

} // namespace playbench::editor::ui

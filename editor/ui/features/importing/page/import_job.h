#pragma once

#include "editor/exchange/progress.h"

#include <QTimer>

#include <functional>

class QFutureWatcherBase;

namespace playbench::editor::ui {

/// Reads or plans on another thread, one piece of work at a time.
class ImportJob : public QObject {
    Q_OBJECT

public:
    ImportJob();
    /// Cancels the work, and does not wait for it.
    ~ImportJob() override;

    /// Cancels the work before it, whose result is never taken. `work` may outlive the job, so it
    /// must own all that it uses. `take` runs on this thread.
    template <class Value>
    void start(std::function<Result<Value>(const Progress&)> work,
               std::function<void(Result<Value>)> take) {
        const auto result = std::make_shared<Result<Value>>(Error());
        const auto run = [result, work = std::move(work)](const Progress& progress) {
            try {
                *result = work(progress);
            } catch (const std::exception& failure) {
                *result = Error{std::string("Reading the file failed: ") + failure.what()};
            }
        };
        schedule(run, [result, take = std::move(take)] { take(std::move(*result)); });
    }

    void cancel();
    bool isBusy() const { return static_cast<bool>(finish_); }
    const Progress& progress() const { return progress_; }

Q_SIGNALS:
    /// Work has started, or its result has been taken.
    void busyChanged();

private:
    void schedule(std::function<void(const Progress&)> run, std::function<void()> finish);
    void launch();

    /// Of several choices in quick succession, only the last is worked on.
    QTimer pause_;
    Progress progress_;
    std::function<void(const Progress&)> run_;
    std::function<void()> finish_;
    std::unique_ptr<QFutureWatcherBase> watcher_;
};

} // namespace playbench::editor::ui

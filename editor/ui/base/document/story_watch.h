#pragma once

#include "editor/story/finding.h"
#include "runtime/content/content.h"

#include <QFutureWatcher>
#include <QTimer>

#include <atomic>
#include <memory>

namespace playbench::editor::ui {

/// Runs the story check in the background, once edits have paused.
class StoryWatch : public QObject {
    Q_OBJECT

public:
    StoryWatch();
    ~StoryWatch() override;

    /// Gives up the check that is running, and asks for content again after a moment.
    void restart();
    /// With null, there is nothing to check.
    void check(const content::ContentPtr& all);

    bool isChecking() const { return timer_.isActive() || job_ != nullptr; }
    const std::vector<story::Finding>& findings() const { return findings_; }

Q_SIGNALS:
    void contentWanted();
    void finished();

private:
    void cancel();

    QTimer timer_;
    std::shared_ptr<std::atomic_bool> isCancelled_;
    std::unique_ptr<QFutureWatcher<std::vector<story::Finding>>> job_;
    std::vector<story::Finding> findings_;
};

} // namespace playbench::editor::ui

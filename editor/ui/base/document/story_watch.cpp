#include "editor/ui/base/document/story_watch.h"

#include "editor/story/story_check.h"

#include <QtConcurrentRun>

namespace playbench::editor::ui {

StoryWatch::StoryWatch() {
    timer_.setSingleShot(true);
    timer_.setInterval(350);
    connect(&timer_, &QTimer::timeout, this, &StoryWatch::contentWanted);
}

StoryWatch::~StoryWatch() {
    cancel();
}

void StoryWatch::restart() {
    cancel();
    timer_.start();
}

void StoryWatch::check(const content::ContentPtr& all) {
    if (!all) {
        findings_.clear();
        Q_EMIT finished();
        return;
    }
    isCancelled_ = std::make_shared<std::atomic_bool>(false);
    job_ = std::make_unique<QFutureWatcher<std::vector<story::Finding>>>();
    connect(job_.get(), &QFutureWatcherBase::finished, this, [this] {
        findings_ = job_->result();
        job_.release()->deleteLater();
        Q_EMIT finished();
    });
    job_->setFuture(QtConcurrent::run(
        [all, isCancelled = isCancelled_] { return story::checkStory(*all, isCancelled.get()); }));
}

void StoryWatch::cancel() {
    if (job_) {
        *isCancelled_ = true;
        job_.reset();
    }
}

} // namespace playbench::editor::ui

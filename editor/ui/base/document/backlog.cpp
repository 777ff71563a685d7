#include "editor/ui/base/document/backlog.h"

#include <QtConcurrentRun>

namespace playbench::editor::ui {

namespace {

/// Coming back to what was saved gives back its very bytes, whatever their layout.
ChangeSet changesFor(const Project& project, const SpliceSet& splices, const RecordPtr& saved) {
    Patch patch = patchFor(project, splices);
    patch.after = holdTheSame(patch.after, saved) ? saved : patch.after;
    return {splices.label, {patch}};
}

} // namespace

Backlog::Backlog(const Analysis& analysis, const Project& saved)
    : analysis_(analysis), saved_(saved) {
    pause_.setSingleShot(true);
    pause_.setInterval(150);
    connect(&pause_, &QTimer::timeout, this, &Backlog::work);
    connect(&job_, &QFutureWatcherBase::finished, this, [this] {
        if (isWorking_ && job_.future().isFinished()) {
            Q_EMIT resultReady();
        }
    });
}

Backlog::~Backlog() {
    job_.waitForFinished();
}

void Backlog::add(const SpliceSet& changes) {
    waiting_.key = changes.key;
    waiting_.append(changes.splices);
    if (!pause_.isActive()) {
        pause_.start();
    }
}

std::optional<Backlog::CaughtUp> Backlog::takeResult() {
    if (!std::exchange(isWorking_, false)) {
        return std::nullopt;
    }
    pause_.start();
    CaughtUp result = job_.future().takeResult();
    // A future whose result was taken never counts as finished.
    job_.setFuture({});
    return result;
}

ChangeSet Backlog::takeRest() {
    const SpliceSet rest = {"", key(), std::exchange(waiting_.splices, {})};
    return rest.splices.empty() ? ChangeSet()
                                : changesFor(analysis_.project(), rest, saved_.find(key()));
}

void Backlog::work() {
    if (isWorking_ || waiting_.splices.empty()) {
        return;
    }
    isWorking_ = true;
    job_.setFuture(
        QtConcurrent::run([&present = analysis_, saved = saved_.find(key()),
                           splices = SpliceSet{"", key(), std::exchange(waiting_.splices, {})}] {
            CaughtUp result{splices.key, std::make_shared<Analysis>(present), {}};
            result.records = result.analysis->apply(changesFor(present.project(), splices, saved));
            return result;
        }));
}

} // namespace playbench::editor::ui

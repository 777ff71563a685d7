#include "editor/ui/features/importing/links/link_watch.h"

#include <QtConcurrentRun>

#include <algorithm>

namespace playbench::editor::ui {
namespace {

constexpr int lookingPauseMilliseconds = 400;

} // namespace

LinkWatch::LinkWatch(const Document& document, QObject* parent)
    : QObject(parent), document_(document) {
    timer_.setSingleShot(true);
    timer_.setInterval(lookingPauseMilliseconds);
    connect(&timer_, &QTimer::timeout, this, &LinkWatch::lookNow);
    connect(&job_, &QFutureWatcherBase::finished, this, &LinkWatch::finishLooking);
    connect(&document, &Document::replaced, this, &LinkWatch::restart);
    connect(&document, &Document::changed, this, &LinkWatch::followEdit);
    restart();
}

LinkWatch::~LinkWatch() {
    progress_.cancel();
}

void LinkWatch::restart() {
    // A job for the former project ends by itself, and what it finds matches no link.
    std::exchange(progress_, Progress()).cancel();
    poll_ = std::make_shared<LinkPoll>(document_.folder());
    looking_.clear();
    looked_.clear();
    publish({});
    lookNow();
}

void LinkWatch::followEdit() {
    publish(std::vector(states_));
    // Planning again waits for a pause in the editing.
    timer_.start();
}

void LinkWatch::lookNow() {
    const auto links = document_.project().records(linkFolder);
    if (isLooking_ || links.empty()) {
        return;
    }
    isLooking_ = true;
    looking_.assign(links.begin(), links.end());
    job_.setFuture(QtConcurrent::run(
        &thread_, [poll = poll_, project = document_.project(), progress = progress_] {
            return poll->next(project, LinkPoll::Clock::now(), progress);
        }));
}

void LinkWatch::finishLooking() {
    isLooking_ = false;
    looked_ = looking_;
    if (!timer_.isActive()) {
        timer_.start();
    }
    publish(job_.result());
}

void LinkWatch::publish(const std::vector<LinkState>& found) {
    std::vector<LinkState> states;
    for (const RecordPtr& link : document_.project().records(linkFolder)) {
        const auto state = std::ranges::find(found, link->key, &LinkState::key);
        const bool isValid = state != found.end() && std::ranges::count(looked_, link) != 0;
        states.push_back(isValid ? *state : unknownState(*link));
    }
    if (states != states_) {
        states_ = std::move(states);
        Q_EMIT statesChanged();
    }
}

} // namespace playbench::editor::ui

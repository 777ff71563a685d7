#include "editor/ui/features/editors/roster/kill_times.h"

#include <QtConcurrentRun>

#include <set>

namespace playbench::editor::ui {

KillTimes::KillTimes() {
    telling_.setSingleShot(true);
    telling_.setInterval(100);
    connect(&telling_, &QTimer::timeout, this, &KillTimes::learned);
    connect(&job_, &QFutureWatcherBase::resultReadyAt, this, [this](int index) {
        known_[playing_.at(index)] = {job_.resultAt(index), playingRound_};
        if (!telling_.isActive()) {
            telling_.start();
        }
    });
}

KillTimes::~KillTimes() {
    job_.cancel();
    job_.waitForFinished();
}

void KillTimes::ask(const content::ContentPtr& all, const sim::RunSetup& setup,
                    const std::vector<forecast::Specimen>& wanted) {
    if (all != content_ || setup.mode != setup_.mode || setup.characters != setup_.characters) {
        content_ = all;
        setup_ = setup;
        ++round_;
    }
    std::vector<forecast::Specimen> missing;
    std::vector<Key> keys;
    std::set<Key> listed;
    for (const forecast::Specimen& specimen : wanted) {
        if (find(specimen) == nullptr && listed.insert(keyOf(specimen)).second) {
            missing.push_back(specimen);
            keys.push_back(keyOf(specimen));
        }
    }
    // The job goes on if what it has left is what is missing.
    if (playingRound_ == round_ && keys.size() <= playing_.size() &&
        std::equal(keys.rbegin(), keys.rend(), playing_.rbegin())) {
        return;
    }
    job_.cancel();
    playing_ = std::move(keys);
    playingRound_ = round_;
    job_.setFuture(
        QtConcurrent::run([all, own = setup_, missing](QPromise<forecast::Derived>& times) {
            auto probe = forecast::Probe::open(all, own);
            for (std::size_t index = 0; probe && index < missing.size() && !times.isCanceled();
                 ++index) {
                times.addResult(probe->timeToKill(missing[index]));
            }
        }));
}

const forecast::Derived* KillTimes::find(const forecast::Specimen& specimen) const {
    const auto entry = known_.find(keyOf(specimen));
    return entry != known_.end() && entry->second.round == round_ ? &entry->second.time : nullptr;
}

const forecast::Derived* KillTimes::findLatest(const forecast::Specimen& specimen) const {
    const auto entry = known_.find(keyOf(specimen));
    return entry != known_.end() ? &entry->second.time : nullptr;
}

KillTimes::Key KillTimes::keyOf(const forecast::Specimen& specimen) const {
    return {content_->idOf(specimen.enemy), specimen.wave};
}

} // namespace playbench::editor::ui

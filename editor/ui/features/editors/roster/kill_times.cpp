#include "editor/ui/features/editors/roster/kill_times.h"

#include "runtime/forecast/enemies.h"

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
                    const std::vector<sim::EnemyVariant>& wanted) {
    if (all != content_ || setup.mode != setup_.mode || setup.characters != setup_.characters) {
        content_ = all;
        setup_ = setup;
        ++round_;
    }
    std::vector<sim::EnemyVariant> missing;
    std::vector<Key> keys;
    std::set<Key> listed;
    for (const sim::EnemyVariant& variant : wanted) {
        if (find(variant) == nullptr && listed.insert(keyOf(variant)).second) {
            missing.push_back(variant);
            keys.push_back(keyOf(variant));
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
            auto sandbox = sim::Sandbox::open(all, own);
            for (std::size_t index = 0; sandbox && index < missing.size() && !times.isCanceled();
                 ++index) {
                times.addResult(forecast::timeToKill(*sandbox, missing[index]));
            }
        }));
}

const forecast::Derived* KillTimes::find(const sim::EnemyVariant& variant) const {
    const auto entry = known_.find(keyOf(variant));
    return entry != known_.end() && entry->second.round == round_ ? &entry->second.time : nullptr;
}

const forecast::Derived* KillTimes::findLatest(const sim::EnemyVariant& variant) const {
    const auto entry = known_.find(keyOf(variant));
    return entry != known_.end() ? &entry->second.time : nullptr;
}

KillTimes::Key KillTimes::keyOf(const sim::EnemyVariant& variant) const {
    return {content_->idOf(variant.enemy), variant.wave};
}

} // namespace playbench::editor::ui

#pragma once

#include "runtime/forecast/derived.h"
#include "runtime/sim/api/sandbox.h"

#include <QFutureWatcher>
#include <QTimer>

#include <map>

namespace playbench::editor::ui {

/// Times to kill, which take real fights to find and so are played in the background.
class KillTimes : public QObject {
    Q_OBJECT
public:
    KillTimes();
    ~KillTimes() override;

    /// Plays those of `wanted` that it does not know for this content and set-up, in that order.
    void ask(const content::ContentPtr& all, const sim::RunSetup& setup,
             const std::vector<sim::EnemyVariant>& wanted);
    /// Null until it has been played.
    const forecast::Derived* find(const sim::EnemyVariant& variant) const;
    /// The same, or else what it was before the last edits, to keep a chart from flickering.
    const forecast::Derived* findLatest(const sim::EnemyVariant& variant) const;

Q_SIGNALS:
    void learned();

private:
    /// An enemy's id and a wave.
    using Key = std::pair<std::string, int>;

    struct Entry {
        forecast::Derived time;
        int round = 0;
    };

    Key keyOf(const sim::EnemyVariant& variant) const;

    content::ContentPtr content_;
    sim::RunSetup setup_;
    /// Counts the changes of content and set-up.
    int round_ = 0;
    std::map<Key, Entry> known_;
    /// What the job plays, in its order, and the round that it is for.
    std::vector<Key> playing_;
    int playingRound_ = 0;
    QFutureWatcher<forecast::Derived> job_;
    QTimer telling_;
};

} // namespace playbench::editor::ui

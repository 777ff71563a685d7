#pragma once

#include "editor/checks/analysis.h"
#include "editor/project/text/splice.h"

#include <QFutureWatcher>
#include <QObject>
#include <QTimer>

namespace playbench::editor::ui {

/// Splices that the views have, and the analysis has not yet. A level of a million tiles takes too
/// long to write out and check after every stroke, so a copy of the analysis catches up in the
/// background, on many at a time.
class Backlog : public QObject {
    Q_OBJECT

public:
    struct CaughtUp {
        RecordKey key;
        std::shared_ptr<Analysis> analysis;
        std::set<RecordKey> records;
    };

    /// Both must outlive this, and the analysis must not change while this is not empty.
    Backlog(const Analysis& analysis, const Project& saved);
    ~Backlog() override;

    bool isEmpty() const { return waiting_.splices.empty() && !isWorking_; }
    const RecordKey& key() const { return waiting_.key; }

    /// While it is not empty, they must be for the same record.
    void add(const SpliceSet& changes);
    /// Waits for the work in the background, if there is any.
    std::optional<CaughtUp> takeResult();
    /// What that work has not started on. Its result must have been taken in first.
    ChangeSet takeRest();
    void clear() { waiting_ = {}; }

Q_SIGNALS:
    void resultReady();

private:
    void work();

    const Analysis& analysis_;
    const Project& saved_;
    SpliceSet waiting_;
    QTimer pause_;
    QFutureWatcher<CaughtUp> job_;
    bool isWorking_ = false;
};

} // namespace playbench::editor::ui

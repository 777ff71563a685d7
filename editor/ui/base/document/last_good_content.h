#pragma once

#include "editor/checks/analysis.h"
#include "runtime/content/content.h"

#include <QFutureWatcher>

namespace playbench::editor::ui {

/// The project as the runtime loads it, from the last time that it had no errors. It compiles only
/// when it is asked, and only the records that have changed. Thousands compile in the background.
class LastGoodContent : public QObject {
    Q_OBJECT

public:
    void clear();
    void noteChanges(const std::set<RecordKey>& records) {
        stale_.insert(records.begin(), records.end());
    }

    /// Null if the project has had errors ever since it was opened, or while it is first compiled.
    const content::ContentPtr& of(const Analysis& analysis);
    bool isCompiling() const { return job_ != nullptr; }

Q_SIGNALS:
    /// The work in the background is done.
    void compiled();

private:
    void compileInBackground(const Analysis& analysis);

    content::ContentPtr content_;
    std::set<RecordKey> stale_;
    std::unique_ptr<QFutureWatcher<content::ContentPtr>> job_;
};

} // namespace playbench::editor::ui

#pragma once

#include "editor/checks/analysis.h"
#include "runtime/content/content.h"

namespace playbench::editor::ui {

/// The project as the runtime loads it, from the last time that it had no errors. It compiles only
/// when it is asked, and only the records that have changed.
class LastGoodContent {
public:
    void noteChanges(const std::set<RecordKey>& records) {
        stale_.insert(records.begin(), records.end());
    }

    /// Null if the project has had errors ever since it was opened.
    const content::ContentPtr& of(const Analysis& analysis);

private:
    content::ContentPtr content_;
    std::set<RecordKey> stale_;
};

} // namespace playbench::editor::ui

#pragma once

#include "editor/ui/base/document/document.h"
#include "editor/ui/features/panels/balance/lab_job.h"

#include <QWidget>

namespace playbench::editor::ui {

/// What the lab is to play on.
struct LabSetup {
    Project project;
    content::ContentPtr content;
    /// One for each chosen bot. A page that takes only one takes the first.
    std::vector<Batch> batches;
};

struct LabPlan {
    LabJob::Work work;
    /// 0 if that is not known.
    int runs = 0;
};

/// A tab of the Balance dock.
class LabPage : public QWidget {
public:
    /// Forgets what it shows, unless it fails.
    virtual Result<LabPlan> plan(const LabSetup& setup) = 0;
    /// Shows what has come in, and returns a sentence about it.
    virtual QString refresh() = 0;
    virtual void forget() = 0;
    /// Whether it is quick enough to be run after each edit.
    virtual bool followsEdits() const { return true; }
};

} // namespace playbench::editor::ui

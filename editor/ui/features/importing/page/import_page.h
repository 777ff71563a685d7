#pragma once

#include "editor/ui/base/document/document.h"

#include <QWidget>

namespace playbench::editor::ui {

/// What the import dialog shows for one kind of file.
class ImportPage : public QWidget {
    Q_OBJECT

public:
    /// What the latest plan comes to.
    struct Outcome {
        QString summary = {};
        /// Why it cannot be imported; empty if it can.
        QString objection = {};
        bool changesSomething = false;
    };

    /// Starts to plan in the dialog's job. Each later choice plans again for the same project.
    virtual void planFor(const Project& project) = 0;
    virtual Outcome outcome() const = 0;
    /// Applies the plan, which has no objection, as one step of undo.
    virtual Status carryOut(Document& document) const = 0;

Q_SIGNALS:
    /// For a choice that needs no new plan.
    void outcomeChanged();
};

} // namespace playbench::editor::ui

#pragma once

#include "runtime/replay/inspection.h"

#include <QTreeWidget>

namespace playbench::editor::ui {

/// Rows of a label and a value that are updated in place, so that what is open and scrolled to
/// stays so.
class DetailTree : public QTreeWidget {
    Q_OBJECT

public:
    DetailTree(const QString& name, const QString& labels, const QString& values);

    /// The first `openDepth` levels are open when they are new.
    void showDetails(const std::vector<replay::Detail>& details, int openDepth);
    /// Selects the top-level row that has this `record`.
    void goTo(const QString& record);

Q_SIGNALS:
    /// A row that has a `record` was double-clicked.
    void followed(const QString& record);
};

} // namespace playbench::editor::ui

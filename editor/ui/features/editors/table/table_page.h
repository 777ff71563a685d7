#pragma once

#include "editor/ui/base/document/document.h"

#include <QWidget>

namespace playbench::editor::ui {

class ColumnActions;
class RangeActions;

/// The table, under a bar with its filter and its tools.
class TablePage : public QWidget {
    Q_OBJECT

public:
    /// `recordActions` end its context menu, and `typeActions` its bar.
    TablePage(Document& document, const QList<QAction*>& recordActions,
              const QList<QAction*>& typeActions);

    /// For the window's Table menu, with separators.
    QList<QAction*> commands();

protected:
    bool event(QEvent* event) override;

private:
    RangeActions* ranges_ = nullptr;
    ColumnActions* columns_ = nullptr;
    QAction* filter_ = nullptr;
};

} // namespace playbench::editor::ui

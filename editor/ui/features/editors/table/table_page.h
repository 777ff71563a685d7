#pragma once

#include "editor/ui/base/document/document.h"

#include <QWidget>

class QHBoxLayout;

namespace playbench::editor::ui {

class ColumnActions;
class RangeActions;
class TableView;

/// The table, under a bar with its filter and its tools.
class TablePage : public QWidget {
    Q_OBJECT

public:
    explicit TablePage(Document& document);

    void appendToContextMenu(const QList<QAction*>& actions);
    void appendToBar(const QList<QAction*>& actions);
    /// For the window's Table menu, with separators.
    QList<QAction*> commands();

protected:
    bool event(QEvent* event) override;

private:
    TableView* view_;
    QHBoxLayout* bar_;
    RangeActions* ranges_ = nullptr;
    ColumnActions* columns_ = nullptr;
    QAction* filter_ = nullptr;
};

} // namespace playbench::editor::ui

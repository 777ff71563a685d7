#pragma once

#include "editor/project/cells/range_edits.h"
#include "editor/ui/base/document/document.h"

class QAction;

namespace playbench::editor::ui {

class TableView;

/// Copy, paste and fill, for the cells that are selected in the table.
class RangeActions : public QObject {
    Q_OBJECT

public:
    RangeActions(Document& document, TableView& view);

    QList<QAction*> clipboard() const { return clipboard_; }
    QList<QAction*> fills() const { return fills_; }
    /// They work only while the table can be seen.
    void refresh();

private:
    QAction* add(QList<QAction*>& group, const QString& id, const QString& text,
                 const QString& iconName, const QKeySequence& keys,
                 const std::function<void()>& act);
    void copy(bool withHeaders);
    void paste();
    void pasteCells(const std::vector<std::vector<std::string>>& grid);
    void fillSelection(Fill how);

    Document& document_;
    TableView& view_;
    QList<QAction*> clipboard_;
    QList<QAction*> fills_;
};

} // namespace playbench::editor::ui

#pragma once

#include "editor/ui/document/document.h"

#include <QTableView>

namespace playbench::editor::ui {

class TableModel;

/// The table of the selected type. Its current cell and the document's selection follow each other.
class TableView : public QTableView {
    Q_OBJECT

public:
    /// `recordActions` make up its context menu.
    TableView(Document& document, const QList<QAction*>& recordActions);

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    /// Escape takes the typing back, and Enter moves down.
    void closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void showSelection();
    void fitColumns();
    /// Edits in place what fits a cell, and hands the rest to the inspector.
    void open(const QModelIndex& index);

    Document& document_;
    TableModel* model_;
    bool isFollowing_ = false;
};

} // namespace playbench::editor::ui

#pragma once

#include "editor/ui/base/document/document.h"

#include <QTableView>

namespace playbench::editor::ui {

class TableModel;

/// The table of the selected type. Its selection and the document's follow each other.
class TableView : public QTableView {
    Q_OBJECT

public:
    explicit TableView(Document& document);

    TableModel& table() const { return *model_; }

    /// The rows and the columns that have a selected cell, in order.
    std::vector<int> selectedRows() const;
    std::vector<int> selectedColumns() const;
    /// Row by row.
    std::vector<Location> selectedCells() const;
    bool isSelected(int row, int column) const;

    /// Enters a value, or does arithmetic such as "*1.1", in every one of the cells.
    void enter(const std::vector<Location>& cells, const QString& text);

    using QTableView::edit;

Q_SIGNALS:
    void cellsSelected();
    /// Ctrl+D, while several rows are selected.
    void fillDownRequested();

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void selectionChanged(const QItemSelection& selected,
                          const QItemSelection& deselected) override;
    bool edit(const QModelIndex& index, EditTrigger trigger, QEvent* event) override;
    /// Escape takes the typing back, and Enter moves down.
    void closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) override;
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    class Delegate;

    bool hasSeveralCells() const;
    void tellSelection();
    void showSelection();
    void fitColumns();
    /// Edits in place what fits a cell, and hands the rest to the inspector.
    void open(const QModelIndex& index);

    Document& document_;
    TableModel* model_;
    bool isFollowing_ = false;
    /// Whether the next editor takes one text for the whole selection, on Enter.
    bool entersAtOnce_ = false;
    /// Those of the columns that were last fitted.
    std::vector<std::string> fitted_;
};

} // namespace playbench::editor::ui

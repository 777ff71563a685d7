#pragma once

#include "editor/exchange/sheets/worksheet.h"
#include "editor/project/record.h"

#include <QWidget>

class QPushButton;
class QTableView;

namespace playbench::editor::ui {

class SourceModel;
struct TablesPreview;

/// The sheet as the file has it, in which cells can be marked as a table.
class SourcePane : public QWidget {
    Q_OBJECT

public:
    SourcePane();

    /// Shows the sheet that holds the entry.
    void showSheet(const std::shared_ptr<const TablesPreview>& preview, std::size_t entry);
    /// Selects the cell, and scrolls to it.
    void goTo(Position cell);
    /// Brings the start of a table into sight.
    void scrollTo(const CellRange& range);

Q_SIGNALS:
    /// A range that reaches the sheet's last row has no end, so that rows added later are in it.
    void marked(const playbench::editor::CellRange& range);

private:
    QWidget* makeFooter();
    void layOutCells();
    /// Null if it is too small for a table.
    std::optional<CellRange> selectedRange() const;

    SourceModel* model_;
    QTableView* grid_;
    QPushButton* mark_;
    QWidget* footer_;
};

} // namespace playbench::editor::ui

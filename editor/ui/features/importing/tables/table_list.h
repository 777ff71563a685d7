#pragma once

#include <QTreeWidget>

namespace playbench::editor::ui {

struct TablesPreview;

/// A file's tables, each with its tick and its type.
class TableList : public QTreeWidget {
    Q_OBJECT

public:
    TableList();

    /// Sends no signal.
    void showTables(const TablesPreview& preview, std::size_t current);
    void showCurrent(std::size_t entry);

Q_SIGNALS:
    void chosen(std::size_t entry);
    void ticked(std::size_t entry, bool isTicked);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    bool isFilling_ = false;
};

} // namespace playbench::editor::ui

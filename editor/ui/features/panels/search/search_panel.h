#pragma once

#include "editor/ui/shell/panel.h"

#include <QTimer>

class QLabel;
class QLineEdit;
class QListWidget;

namespace playbench::editor::ui {

/// Every place in the project that holds a text, or that names a record.
class SearchPanel : public Panel {
    Q_OBJECT

public:
    explicit SearchPanel(Document& document);

    QAction* searchAction() const { return search_; }
    QAction* findUsesAction() const { return findUses_; }

private:
    void refresh();
    QString describe(std::size_t count) const;

    Document& document_;
    QAction* search_;
    QAction* findUses_;
    QLineEdit* line_;
    QLabel* count_;
    QListWidget* list_;
    QTimer timer_;
    /// Whose uses are shown, in place of a search.
    std::optional<RecordKey> used_;
    std::vector<Location> hits_;
};

} // namespace playbench::editor::ui

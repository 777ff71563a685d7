#pragma once

#include "editor/ui/shell/panel.h"

class QLineEdit;
class QTreeView;

namespace playbench::editor::ui {

class ContentTree;

/// All records by type, with a search.
class BrowserPanel : public Panel {
    Q_OBJECT

public:
    explicit BrowserPanel(Document& document);

    /// Starts its context menu. They must include "delete" and "rename".
    void addRecordActions(const QList<QAction*>& actions);
    /// Ends its context menu.
    void addTypeActions(const QList<QAction*>& actions);
    QAction* findAction() const { return find_; }

private:
    void refresh();
    void showSelection();
    void openFirstMatch();

    Document& document_;
    ContentTree* model_;
    QLineEdit* search_;
    QTreeView* tree_;
    QAction* find_;
    std::set<std::string> expandedTypes_;
    int structureVersion_ = 0;
    bool isFollowing_ = false;
};

} // namespace playbench::editor::ui

#pragma once

#include "editor/ui/base/document/document.h"
#include "editor/ui/shell/panel_placement.h"

#include <QObject>

class QAction;
class QMainWindow;
class QTabBar;

namespace playbench::editor::ui {

class Panel;

struct PlacedPanel {
    Panel* panel;
    PanelPlacement placement;
};

/// One layout of the panels for each kind of work, so that no screen has to hold them all. Each
/// starts from the panels' placements, and saves the user's changes to it.
class Workspaces : public QObject {
    Q_OBJECT

public:
    /// Docks the panels in the window.
    Workspaces(Document& document, QMainWindow& window, std::vector<PlacedPanel> panels);

    /// One for each workspace, which switches to it.
    QList<QAction*> actions() const { return actions_; }
    QWidget* switcher() const;

    void enter(Workspace workspace);
    /// Shows the workspace that was used last or, with no project, hides all panels.
    void followDocument();
    void resetLayout();
    void saveLayout() const;
    /// Focuses the next open panel, or the editor area.
    void focusNext(bool isForward);

Q_SIGNALS:
    void entered();

private:
    void switchTo(int index);
    void restoreLayout();
    void selectFittingRecord();

    Document& document_;
    QMainWindow& window_;
    std::vector<PlacedPanel> panels_;
    QTabBar* tabs_;
    QList<QAction*> actions_;
    int current_ = 0;
    /// False on the start page, whose hidden panels must not be saved as a layout.
    bool isShowing_ = false;
};

} // namespace playbench::editor::ui

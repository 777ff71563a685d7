#pragma once

#include "editor/ui/base/document/document.h"

#include <QObject>

class QAction;
class QDockWidget;
class QMainWindow;
class QTabBar;

namespace playbench::editor::ui {

/// An arrangement of the panels for each kind of work, so that no screen has to hold them all.
/// Each remembers what the person has made of it. A panel that one leaves out still opens in it on
/// demand.
class Workspaces : public QObject {
    Q_OBJECT

public:
    /// The window must already be the parent of all panels.
    Workspaces(Document& document, QMainWindow& window);

    /// One for each workspace, which goes there.
    QList<QAction*> actions() const { return actions_; }
    QWidget* switcher() const;

    /// "Content", "Levels", "Story", "Playtest" or "Balance".
    void enter(const QString& name);
    /// Shows the last one used, or with no project hides all panels.
    void followDocument();
    void reset();
    void remember() const;
    /// Gives the keyboard to the next panel that is open, or to the middle of the window.
    void focusNext(bool isForward);

Q_SIGNALS:
    void entered();

private:
    void switchTo(int index);
    void restore();
    void selectFittingRecord();
    QDockWidget* panel(const char* id) const;

    Document& document_;
    QMainWindow& window_;
    QTabBar* tabs_;
    QList<QAction*> actions_;
    int present_ = 0;
    /// The start page hides the panels, which is no layout to come back to.
    bool isShowing_ = false;
};

} // namespace playbench::editor::ui

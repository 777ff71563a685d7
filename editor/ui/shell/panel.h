#pragma once

#include "editor/ui/base/document/document.h"

#include <QDockWidget>

class QHBoxLayout;
class QTimer;

namespace playbench::editor::ui {

/// A dock of the main window. It talks to the others only through the document.
class Panel : public QDockWidget {
    Q_OBJECT

public:
    /// `id` names it in the saved layout.
    Panel(const QString& id, const QString& title);

    /// Shows it, also from behind a tab or when it floats.
    void bringForward();
    /// For a menu: closes it if it is in sight, and otherwise brings it forward with the keyboard.
    QAction* makeViewAction();
    /// False also while it is behind a tab.
    bool isShowing() const { return isShowing_; }

protected:
    /// Adds to the title bar, after the title.
    void addToTitle(QWidget* widget);

    /// Starts the timer when the project changes while this is showing, and when it comes into
    /// view.
    void refreshWhileShowing(const Document& document, QTimer& timer);

private:
    QHBoxLayout* titleBar_;
    bool isShowing_ = false;
};

bool isTabStop(const QWidget& widget);

/// Returns whether anything in it can have the keyboard.
bool focusFirstIn(const QWidget& part);

/// An action with a stable id, by which tests and later key maps find it.
QAction* makeAction(QObject* owner, const QString& id, const QString& text, const QIcon& icon,
                    const QKeySequence& shortcut = {});

QAction* makeSeparator(QObject* owner);

} // namespace playbench::editor::ui

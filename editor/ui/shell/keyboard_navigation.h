#pragma once

#include <QObject>

class QMainWindow;

namespace playbench::editor::ui {

/// What keys do in the same way all over the window and its dialogs. Enter presses the button that
/// has the keyboard, and a panel that is covered passes the keyboard to the one in front.
class KeyboardWays : public QObject {
    Q_OBJECT

public:
    /// The window must already be the parent of all panels.
    explicit KeyboardWays(QMainWindow& window);

    /// Shows the tooltip of what has the keyboard.
    static void explainFocus();

protected:
    bool eventFilter(QObject* receiver, QEvent* event) override;
};

/// For Tab: goes through a panel in whole before the next, and never behind a tab. Qt's own order
/// is that in which the widgets were made, whichever panel they are in.
bool focusNextInSight(QMainWindow& window, bool isForward);

} // namespace playbench::editor::ui

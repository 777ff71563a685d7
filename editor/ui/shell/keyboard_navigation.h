#pragma once

#include <QObject>

class QMainWindow;

namespace playbench::editor::ui {

/// Keyboard behaviour shared by the window and its dialogs. Enter presses the focused button, and a
/// panel that goes behind a tab passes the focus to the one in front.
class KeyboardNavigation : public QObject {
    Q_OBJECT

public:
    /// The window must already be the parent of all panels.
    explicit KeyboardNavigation(QMainWindow& window);

    /// Shows the tooltip of the focused widget.
    static void explainFocus();

protected:
    bool eventFilter(QObject* receiver, QEvent* event) override;
};

/// For Tab: visits all of one panel before the next, and skips panels behind a tab. Qt's own order
/// is that in which the widgets were made, whichever panel they are in.
bool focusNextVisible(QMainWindow& window, bool isForward);

} // namespace playbench::editor::ui

#pragma once

#include "editor/ui/base/document/document.h"
#include "editor/ui/shell/actions.h"

#include <QDockWidget>

class QHBoxLayout;
class QTimer;

namespace playbench::editor::ui {

/// A dock of the main window. It talks to other features only through the `Document` and the
/// `FeatureHost`.
class Panel : public QDockWidget {
    Q_OBJECT

public:
    /// `id` names it in the saved layout.
    Panel(const QString& id, const QString& title);

    /// Shows it, also from behind a tab or when it floats.
    void bringForward();
    /// For a menu: closes it if it is showing, and otherwise brings it forward and focuses it.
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

/// Focuses the first tab stop in `part`. Returns whether there is one.
bool focusFirstIn(const QWidget& part);

} // namespace playbench::editor::ui

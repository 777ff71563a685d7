#pragma once

#include <QQuickItem>

class QMenu;

namespace playbench::editor::ui {

/// Takes the keyboard from item to item in a Qt Quick editor.
class Keyboard : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_SINGLETON

public:
    /// To the nearest item in an arrow key's direction. Returns whether the key was an arrow.
    Q_INVOKABLE static bool moveFocus(QQuickItem* from, int key);
    /// Scrolls what the item lies in, if the item is visible.
    Q_INVOKABLE static void reveal(QQuickItem* item);
};

/// On the screen.
QPoint spotBelow(const QQuickItem& item, const QWidget& host);

/// Opens it at the mouse, or below the item that has the keyboard if the mouse is elsewhere.
void showMenu(QMenu& menu);

/// What Tab stops at.
QList<QQuickItem*> focusableIn(QQuickItem& root);

} // namespace playbench::editor::ui

#include "editor/ui/shell/keyboard_navigation.h"

#include "editor/ui/shell/panel.h"
#include "editor/ui/widgets/quick/quick_host.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMainWindow>
#include <QToolButton>
#include <QToolTip>

namespace playbench::editor::ui {
namespace {

/// From left to right, and then downwards.
QList<QWidget*> visibleParts(QMainWindow& window) {
    QList<QWidget*> parts = {window.centralWidget()};
    for (Panel* panel : window.findChildren<Panel*>()) {
        if (panel->isShowing() && !panel->isFloating()) {
            parts += panel;
        }
    }
    std::ranges::sort(parts, {},
                      [](const QWidget* part) { return std::pair(part->x(), part->y()); });
    return parts;
}

void takeFocusFromCovered(Panel& panel) {
    for (const Panel* other : panel.parent()->findChildren<Panel*>()) {
        if (panel.isShowing() && !other->isShowing() &&
            other->isAncestorOf(QApplication::focusWidget())) {
            focusFirstIn(panel);
        }
    }
}

} // namespace

KeyboardNavigation::KeyboardNavigation(QMainWindow& window) : QObject(&window) {
    qApp->installEventFilter(this);
    for (Panel* panel : window.findChildren<Panel*>()) {
        connect(
            panel, &QDockWidget::visibilityChanged, panel,
            [panel] { takeFocusFromCovered(*panel); }, Qt::QueuedConnection);
    }
}

void KeyboardNavigation::explainFocus() {
    QWidget* focused = QApplication::focusWidget();
    if (auto* host = qobject_cast<QuickHost*>(focused)) {
        return host->explainFocus();
    }
    const QWidget* explained = focused;
    while (explained != nullptr && explained->toolTip().isEmpty()) {
        explained = explained->parentWidget();
    }
    if (explained != nullptr) {
        QToolTip::showText(focused->mapToGlobal(focused->rect().bottomLeft()), explained->toolTip(),
                           focused);
    }
}

bool KeyboardNavigation::eventFilter(QObject* receiver, QEvent* event) {
    if (event->type() != QEvent::KeyPress) {
        return false;
    }
    const int key = static_cast<QKeyEvent*>(event)->key();
    auto* button = qobject_cast<QAbstractButton*>(receiver);
    if ((key != Qt::Key_Return && key != Qt::Key_Enter) || button == nullptr ||
        button->inherits("QCheckBox") || button->inherits("QRadioButton")) {
        return false;
    }
    auto* tool = qobject_cast<QToolButton*>(button);
    tool != nullptr && tool->menu() != nullptr ? tool->showMenu() : button->click();
    return true;
}

bool focusNextVisible(QMainWindow& window, bool isForward) {
    const QWidget* focused = window.focusWidget();
    QList<QWidget*> stops;
    for (const QWidget* part : visibleParts(window)) {
        for (QWidget* one = window.nextInFocusChain(); one != &window;
             one = one->nextInFocusChain()) {
            if ((one == focused || isTabStop(*one)) && part->isAncestorOf(one)) {
                stops += one;
            }
        }
    }
    if (stops.empty()) {
        return false;
    }
    const qsizetype step = isForward ? 1 : stops.size() - 1;
    stops[(stops.indexOf(focused) + step + stops.size()) % stops.size()]->setFocus(
        isForward ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    return true;
}

} // namespace playbench::editor::ui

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
QList<QWidget*> partsInSight(QMainWindow& window) {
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

void takeOverFromCovered(Panel& panel) {
    for (const Panel* other : panel.parent()->findChildren<Panel*>()) {
        if (panel.isShowing() && !other->isShowing() &&
            other->isAncestorOf(QApplication::focusWidget())) {
            focusFirstIn(panel);
        }
    }
}

} // namespace

KeyboardWays::KeyboardWays(QMainWindow& window) : QObject(&window) {
    qApp->installEventFilter(this);
    for (Panel* panel : window.findChildren<Panel*>()) {
        connect(
            panel, &QDockWidget::visibilityChanged, panel, [panel] { takeOverFromCovered(*panel); },
            Qt::QueuedConnection);
    }
}

void KeyboardWays::explainFocus() {
    QWidget* holder = QApplication::focusWidget();
    if (auto* host = qobject_cast<QuickHost*>(holder)) {
        return host->explainFocus();
    }
    const QWidget* explained = holder;
    while (explained != nullptr && explained->toolTip().isEmpty()) {
        explained = explained->parentWidget();
    }
    if (explained != nullptr) {
        QToolTip::showText(holder->mapToGlobal(holder->rect().bottomLeft()), explained->toolTip(),
                           holder);
    }
}

bool KeyboardWays::eventFilter(QObject* receiver, QEvent* event) {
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

bool focusNextInSight(QMainWindow& window, bool isForward) {
    const QWidget* holder = window.focusWidget();
    QList<QWidget*> stops;
    for (const QWidget* part : partsInSight(window)) {
        for (QWidget* one = window.nextInFocusChain(); one != &window;
             one = one->nextInFocusChain()) {
            if ((one == holder || isTabStop(*one)) && part->isAncestorOf(one)) {
                stops += one;
            }
        }
    }
    if (stops.empty()) {
        return false;
    }
    const qsizetype step = isForward ? 1 : stops.size() - 1;
    stops[(stops.indexOf(holder) + step + stops.size()) % stops.size()]->setFocus(
        isForward ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    return true;
}

} // namespace playbench::editor::ui

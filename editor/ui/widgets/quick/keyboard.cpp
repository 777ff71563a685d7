#include "editor/ui/widgets/quick/keyboard.h"

#include <QApplication>
#include <QMenu>
#include <QQuickWidget>

#include <limits>

namespace playbench::editor::ui {
namespace {

/// In the scene, turned so that `key` points to the right.
QRectF boxAlong(const QQuickItem& item, int key) {
    QRectF box = item.mapRectToScene(item.boundingRect());
    if (key == Qt::Key_Up || key == Qt::Key_Down) {
        box = {box.y(), box.x(), box.height(), box.width()};
    }
    if (key == Qt::Key_Up || key == Qt::Key_Left) {
        box.moveLeft(-box.right());
    }
    return box;
}

/// Infinite for what does not lie further right. What is in line comes before what is near.
double costOfStep(QRectF from, QRectF to) {
    constexpr double slack = 6;
    const bool isAhead = to.left() > from.left() + slack && to.right() > from.right();
    const bool isInside = from.contains(to);
    if (!isAhead && !isInside) {
        return std::numeric_limits<double>::infinity();
    }
    const double ahead = to.left() - from.left();
    const double aside = std::max(to.top() - from.bottom(), from.top() - to.bottom());
    return (aside >= 0 ? 1e5 + 4 * aside : 0) + (isInside ? 1e4 : 0) + ahead +
           std::abs(to.center().y() - from.center().y()) / 100;
}

} // namespace

QPoint spotBelow(const QQuickItem& item, const QWidget& host) {
    return host.mapToGlobal(item.mapToScene({0, item.height()}).toPoint());
}

void showMenu(QMenu& menu) {
    const auto* host = qobject_cast<QQuickWidget*>(QApplication::focusWidget());
    const QPointer<QQuickItem> item =
        host != nullptr && !host->underMouse() ? host->quickWindow()->activeFocusItem() : nullptr;
    menu.exec(item ? spotBelow(*item, *host) : QCursor::pos());
    if (item) {
        item->forceActiveFocus();
    }
}

QList<QQuickItem*> focusableIn(QQuickItem& root) {
    QList<QQuickItem*> found;
    for (QQuickItem* child : root.childItems()) {
        if (child->isVisible() && child->isEnabled()) {
            if (child->activeFocusOnTab()) {
                found += child;
            }
            found += focusableIn(*child);
        }
    }
    return found;
}

bool Keyboard::moveFocus(QQuickItem* from, int key) {
    if (key < Qt::Key_Left || key > Qt::Key_Down) {
        return false;
    }
    QQuickItem* best = from;
    double least = std::numeric_limits<double>::infinity();
    for (QQuickItem* other : focusableIn(*from->window()->contentItem())) {
        if (const double cost = costOfStep(boxAlong(*from, key), boxAlong(*other, key));
            other != from && cost < least) {
            best = other;
            least = cost;
        }
    }
    best->forceActiveFocus(Qt::TabFocusReason);
    return true;
}

void Keyboard::reveal(QQuickItem* item) {
    for (QQuickItem* view = item->parentItem(); view != nullptr && item->isVisible();
         view = view->parentItem()) {
        if (!view->inherits("QQuickFlickable")) {
            continue;
        }
        const QRectF box = item->mapRectToItem(view, item->boundingRect());
        const auto scroll = [&](const char* offset, double first, double last, double room) {
            // What is larger than the view shows its start.
            const double by = std::min(first, std::max(0.0, last - room));
            view->setProperty(offset, view->property(offset).toDouble() + by);
        };
        scroll("contentX", box.left(), box.right(), view->width());
        scroll("contentY", box.top(), box.bottom(), view->height());
    }
}

} // namespace playbench::editor::ui

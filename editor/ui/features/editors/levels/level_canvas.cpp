#include "editor/ui/features/editors/levels/level_canvas.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QCursor>
#include <QQuickWidget>

namespace playbench::editor::ui {

LevelCanvas::LevelCanvas(QQuickItem* parent) : QQuickPaintedItem(parent) {
    setOpaquePainting(true);
    setAcceptedMouseButtons(Qt::LeftButton | Qt::RightButton | Qt::MiddleButton);
    setAcceptHoverEvents(true);
    setActiveFocusOnTab(true);
    connect(this, &LevelCanvas::changed, this, [this] {
        setCursor(picksStart_ ? Qt::CrossCursor : Qt::ArrowCursor);
        update();
    });
}

void LevelCanvas::setEditor(LevelModel* editor) {
    editor_ = editor;
    if (editor == nullptr) {
        view_.reset();
        return;
    }
    view_.emplace(session());
    connect(&session(), &LevelSession::opened, this, &LevelCanvas::fit);
    connect(&session(), &LevelSession::looksChanged, this, [this] { update(); });
    connect(&session(), &LevelSession::wanted, this, [this](QPointF spot) {
        if (!view_->viewport.area().contains((spot * view_->viewport.scale).toPoint())) {
            view_->viewport.centreOn(spot);
            viewMoved();
        }
    });
    fit();
    Q_EMIT changed();
}

QString LevelCanvas::position() const {
    if (!view_) {
        return {};
    }
    const Cell cell = pointer_ ? session().level().cellAt(pointer_->spot) : Cell{-1, -1};
    return (session().level().bounds().holds(cell)
                ? QString("x %1, y %2    ").arg(cell.x).arg(cell.y)
                : QString()) +
           QString::number(view_->viewport.scale * 100, 'f', view_->viewport.scale < 0.1 ? 1 : 0) +
           "%";
}

void LevelCanvas::fit() {
    view_->viewport.size = size().toSize();
    view_->viewport.fit(session().level());
    viewMoved();
    isFitted_ = true;
}

void LevelCanvas::zoom(int steps) {
    view_->viewport.zoom(session().level(), steps, pointer_ ? point_ : boundingRect().center());
    viewMoved();
}

QPointF LevelCanvas::pointAt(Vec2 spot) const {
    return pointOf(spot) * view_->viewport.scale - view_->viewport.pan;
}

void LevelCanvas::paint(QPainter* painter) {
    // Between an edit and the model's refresh, the last picture is better than none.
    if (view_) {
        view_->showsGrid = showsGrid_;
        view_->showsRanges = showsRanges_;
        const bool showsTool =
            !picksStart_ && (drag_ == Drag::Tool ||
                             (drag_ == Drag::None && !view_->minimap().contains(point_.toPoint())));
        view_->paint(*painter, showsTool ? pointer_ : std::nullopt);
        if (pointsByKeys_ && pointer_) {
            view_->markCell(*painter, session().level().cellAt(pointer_->spot));
        }
    }
}

bool LevelCanvas::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        const bool isOurs = key->modifiers() == Qt::ControlModifier &&
                            QString("ACXVD").contains(QChar(key->key() & 0xFFFF));
        // An undo in the middle of a drag would pull away what is being dragged.
        event->setAccepted(isOurs || drag_ == Drag::Tool);
        return true;
    }
    return QQuickPaintedItem::event(event);
}

void LevelCanvas::geometryChange(const QRectF& now, const QRectF& before) {
    QQuickPaintedItem::geometryChange(now, before);
    if (view_) {
        view_->viewport.size = now.size().toSize();
        isFitted_ ? fit() : viewMoved();
    }
}

void LevelCanvas::mousePressEvent(QMouseEvent* event) {
    forceActiveFocus();
    if (drag_ != Drag::None || !session().refresh()) {
        return;
    }
    button_ = event->button();
    track(*event);
    if (button_ == Qt::MiddleButton || holdsSpace_) {
        drag_ = Drag::Pan;
    } else if (view_->minimap().contains(point_.toPoint())) {
        drag_ = Drag::Minimap;
        mouseMoveEvent(event);
    } else {
        pressTool();
    }
}

void LevelCanvas::pressTool() {
    if (std::exchange(picksStart_, false)) {
        Q_EMIT changed();
        editor_->playFromHere(false);
    } else if (Tools* tools = session().tools()) {
        drag_ = Drag::Tool;
        session().beginStroke();
        tools->press(*pointer_);
    } else {
        Q_EMIT session().document().notified(
            "Choose a layer of tiles, walls or entities to draw on, or add one with +.");
    }
    update();
}

void LevelCanvas::mouseMoveEvent(QMouseEvent* event) {
    if (drag_ == Drag::Pan) {
        view_->viewport.pan -= event->position().toPoint() - point_.toPoint();
        viewMoved();
    } else if (const QRect map = view_->minimap(); drag_ == Drag::Minimap && !map.isEmpty()) {
        view_->viewport.centreOn((event->position() - map.topLeft()) *
                                 session().level().pixelSize().x / map.width());
        viewMoved();
    }
    track(*event);
    dragTool();
}

void LevelCanvas::dragTool() {
    if (drag_ == Drag::Tool && session().tools() != nullptr) {
        session().tools()->drag(*pointer_);
    }
}

void LevelCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != button_) {
        return;
    }
    track(*event);
    releaseTool();
}

void LevelCanvas::releaseTool() {
    if (std::exchange(drag_, Drag::None) == Drag::Tool) {
        if (Tools* tools = session().tools()) {
            tools->release(*pointer_);
        }
        selectEntityUnderPointer();
        session().endStroke();
    }
    button_ = Qt::NoButton;
}

/// A click that selects no tiles reaches the entities, without a trip to the list of layers.
void LevelCanvas::selectEntityUnderPointer() {
    const std::vector<Layer>& layers = session().level().layers;
    if (session().bench().tool != Tool::Select || session().layerKind() == Layer::Kind::Entities ||
        !session().tileTools().selection().isEmpty()) {
        return;
    }
    for (auto layer = static_cast<int>(layers.size()) - 1; layer >= 0; --layer) {
        if (const int entity = layers[layer].isVisible && !layers[layer].isLocked
                                   ? entityAt(layers[layer], *pointer_)
                                   : -1;
            entity >= 0) {
            session().chooseLayer(layer);
            session().entityTools().select({entity});
            return;
        }
    }
}

void LevelCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
    if (drag_ == Drag::Tool && session().bench().tool == Tool::Select &&
        session().layerKind() == Layer::Kind::Entities) {
        session().entityTools().release(*pointer_);
        session().entityTools().togglePoint(*pointer_);
    }
}

void LevelCanvas::mouseUngrabEvent() {
    if (std::exchange(drag_, Drag::None) == Drag::Tool) {
        session().tileTools().reset();
        session().entityTools().reset();
        session().endStroke();
    }
}

void LevelCanvas::hoverEnterEvent(QHoverEvent* event) {
    track(*event);
    takeIdleKeyboard();
}

void LevelCanvas::hoverMoveEvent(QHoverEvent* event) {
    // Qt Quick repeats the last hover with every frame.
    if (!pointer_ || event->position() != mousePoint_) {
        track(*event);
        takeIdleKeyboard();
    }
}

/// So that a tool's key works under the pointer. A text field or the game keeps the keyboard.
void LevelCanvas::takeIdleKeyboard() {
    auto* host = qobject_cast<QQuickWidget*>(QApplication::widgetAt(QCursor::pos()));
    const QWidget* holder = QApplication::focusWidget();
    if (host != nullptr && (holder == nullptr || holder == host ||
                            qobject_cast<const QAbstractItemView*>(holder) != nullptr)) {
        host->setFocus();
        forceActiveFocus();
    }
}

void LevelCanvas::hoverLeaveEvent(QHoverEvent* /*event*/) {
    if (drag_ == Drag::None && !pointsByKeys_) {
        pointer_.reset();
        session().document().setCursor({});
        Q_EMIT moved();
        update();
    }
}

void LevelCanvas::wheelEvent(QWheelEvent* event) {
    constexpr int notch = 120;
    track(*event);
    wheelRest_ += event->angleDelta().y();
    if (const int steps = wheelRest_ / notch; steps != 0) {
        wheelRest_ %= notch;
        zoom(steps);
    }
}

void LevelCanvas::track(const QSinglePointEvent& event) {
    mousePoint_ = event.position();
    pointsByKeys_ = false;
    track(mousePoint_, event.modifiers().testFlag(Qt::ShiftModifier));
}

void LevelCanvas::track(QPointF point, bool isShift) {
    constexpr double reach = 5;
    point_ = point;
    pointer_ = {view_->viewport.spotAt(point_), static_cast<float>(reach / view_->viewport.scale),
                button_ == Qt::RightButton, isShift};
    session().document().setCursor(pointer_->spot);
    Q_EMIT moved();
    update();
}

void LevelCanvas::viewMoved() {
    isFitted_ = false;
    view_->viewport.keepNear(session().level());
    if (pointer_) {
        pointer_->spot = view_->viewport.spotAt(point_);
        session().document().setCursor(pointer_->spot);
    }
    Q_EMIT moved();
    update();
}

} // namespace playbench::editor::ui

#include "editor/ui/panels/levels/level_canvas.h"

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
    } else if (std::exchange(picksStart_, false)) {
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
    if (drag_ == Drag::Tool && session().tools() != nullptr) {
        session().tools()->drag(*pointer_);
    }
}

void LevelCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != button_) {
        return;
    }
    track(*event);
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
    if (!pointer_ || event->position() != point_) {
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
    if (drag_ == Drag::None) {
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

void LevelCanvas::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        drag_ = Drag::None;
        picksStart_ = false;
        session().cancelStroke();
        Q_EMIT changed();
    } else if (event->key() == Qt::Key_Space) {
        holdsSpace_ = true;
    } else if (drag_ == Drag::None) {
        event->setAccepted(event->modifiers() == Qt::ControlModifier ? pressCommandKey(event->key())
                                                                     : pressPlainKey(event->key()));
    }
}

void LevelCanvas::keyReleaseEvent(QKeyEvent* event) {
    holdsSpace_ = holdsSpace_ && (event->key() != Qt::Key_Space || event->isAutoRepeat());
}

bool LevelCanvas::pressCommandKey(int key) {
    const Vec2 spot = pointer_ ? pointer_->spot : view_->viewport.spotAt(boundingRect().center());
    session().withTools([&](Tools& tools) {
        if (key == Qt::Key_A) {
            session().bench().tool = Tool::Select;
            tools.selectAll();
        }
        if (key == Qt::Key_C || key == Qt::Key_X || key == Qt::Key_D) {
            tools.copy();
        }
        if (key == Qt::Key_X) {
            tools.removeSelection();
        } else if (key == Qt::Key_V || key == Qt::Key_D) {
            tools.paste(spot);
        }
    });
    return key >= Qt::Key_A && key <= Qt::Key_Z;
}

bool LevelCanvas::pressPlainKey(int key) {
    static const std::map<int, Cell> arrows = {{Qt::Key_Left, {-1, 0}},
                                               {Qt::Key_Right, {1, 0}},
                                               {Qt::Key_Up, {0, -1}},
                                               {Qt::Key_Down, {0, 1}}};
    const bool hasSelection = !session().entityTools().selection().empty() ||
                              !session().tileTools().selection().isEmpty();
    if (arrows.contains(key) && hasSelection) {
        session().withTools([&](Tools& tools) { tools.nudge(arrows.at(key)); });
    } else if (constexpr int step = 60; arrows.contains(key)) {
        view_->viewport.pan += QPoint(arrows.at(key).x, arrows.at(key).y) * step;
        viewMoved();
    } else if (key == Qt::Key_Delete || key == Qt::Key_Backspace) {
        session().withTools(&Tools::removeSelection);
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        zoom(key == Qt::Key_Minus ? -1 : 1);
    } else if (key == Qt::Key_0) {
        fit();
    } else if (key == Qt::Key_G) {
        showsGrid_ = !showsGrid_;
        Q_EMIT changed();
    } else {
        return editor_->pressKey(key);
    }
    return true;
}

void LevelCanvas::track(const QSinglePointEvent& event) {
    constexpr double reach = 5;
    point_ = event.position();
    pointer_ = {view_->viewport.spotAt(point_), static_cast<float>(reach / view_->viewport.scale),
                button_ == Qt::RightButton, event.modifiers().testFlag(Qt::ShiftModifier)};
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

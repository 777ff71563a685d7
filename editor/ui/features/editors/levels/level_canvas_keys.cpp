#include "editor/ui/features/editors/levels/level_canvas.h"

namespace playbench::editor::ui {
namespace {

std::optional<Cell> wayOfArrow(int key) {
    constexpr std::array<Cell, 4> ways = {{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}};
    return key >= Qt::Key_Left && key <= Qt::Key_Down ? std::optional(ways.at(key - Qt::Key_Left))
                                                      : std::nullopt;
}

bool isEnter(const QKeyEvent& event) {
    return event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
}

} // namespace

void LevelCanvas::focusInEvent(QFocusEvent* event) {
    QQuickPaintedItem::focusInEvent(event);
    if (view_ &&
        (event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason)) {
        pointByKeys({0, 0});
    }
}

void LevelCanvas::focusOutEvent(QFocusEvent* event) {
    QQuickPaintedItem::focusOutEvent(event);
    if (std::exchange(pointsByKeys_, false)) {
        releaseTool();
        Q_EMIT moved();
        update();
    }
}

void LevelCanvas::pointByKeys(Cell step) {
    const Level& level = session().level();
    Viewport& viewport = view_->viewport;
    const Cell wanted =
        level.cellAt(pointer_ ? pointer_->spot : viewport.spotAt(boundingRect().center())) + step;
    const Cell cell = {std::max(0, std::min(wanted.x, level.size.x - 1)),
                       std::max(0, std::min(wanted.y, level.size.y - 1))};
    const Vec2 spot = level.cornerOf(cell) + level.cellSize * 0.5F;
    if (!boundingRect().contains(pointAt(spot))) {
        viewport.centreOn(pointOf(spot));
        viewMoved();
    }
    pointsByKeys_ = true;
    track(pointAt(spot), false);
    dragTool();
}

void LevelCanvas::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        drag_ = Drag::None;
        picksStart_ = false;
        session().cancelStroke();
        Q_EMIT changed();
    } else if (event->key() == Qt::Key_Space) {
        holdsSpace_ = true;
    } else if (const auto way = wayOfArrow(event->key());
               way && (drag_ == Drag::None ? event->modifiers().testFlag(Qt::ShiftModifier)
                                           : pointsByKeys_)) {
        pointByKeys(*way);
    } else if (isEnter(*event)) {
        if (drag_ == Drag::None && !event->isAutoRepeat() && session().refresh()) {
            pointByKeys({0, 0});
            pressTool();
        }
    } else if (drag_ == Drag::None) {
        event->setAccepted(event->modifiers() == Qt::ControlModifier ? pressCommandKey(event->key())
                                                                     : pressPlainKey(event->key()));
    }
}

void LevelCanvas::keyReleaseEvent(QKeyEvent* event) {
    holdsSpace_ = holdsSpace_ && (event->key() != Qt::Key_Space || event->isAutoRepeat());
    if (isEnter(*event) && !event->isAutoRepeat() && pointsByKeys_) {
        track(point_, event->modifiers().testFlag(Qt::ShiftModifier));
        releaseTool();
    }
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
    const std::optional<Cell> way = wayOfArrow(key);
    const bool hasSelection = !session().entityTools().selection().empty() ||
                              !session().tileTools().selection().isEmpty();
    if (way && hasSelection) {
        session().withTools([&](Tools& tools) { tools.nudge(*way); });
    } else if (way && pointsByKeys_) {
        pointByKeys(*way);
    } else if (constexpr int step = 60; way) {
        view_->viewport.pan += QPoint(way->x, way->y) * step;
        viewMoved();
    } else if (key == Qt::Key_Delete || key == Qt::Key_Backspace) {
        session().withTools(&Tools::removeSelection);
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        zoom(key == Qt::Key_Minus ? -1 : 1);
    } else if (key == Qt::Key_Insert && pointer_ &&
               session().layerKind() == Layer::Kind::Entities) {
        session().withTools(
            [&](Tools& /*tools*/) { session().entityTools().togglePoint(*pointer_); });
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

} // namespace playbench::editor::ui

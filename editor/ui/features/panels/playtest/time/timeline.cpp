#include "editor/ui/features/panels/playtest/time/timeline.h"

#include "editor/ui/base/look/text.h"
#include "editor/ui/base/look/theme.h"
#include "runtime/base/ticks.h"

#include <QHelpEvent>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace playbench::editor::ui {

namespace {

using Kind = replay::RunLog::Kind;

constexpr double inset = 7;

bool hasMark(Kind kind) {
    return kind != Kind::Detail && kind != Kind::Hurt;
}

QColor colorOfMark(Kind kind) {
    switch (kind) {
    case Kind::LevelUp:
        return theme().good;
    case Kind::Quest:
        return theme().warning;
    case Kind::Death:
        return theme().error;
    default:
        return theme().muted;
    }
}

} // namespace

QString momentText(int tick) {
    return QString::asprintf("%d:%04.1f", tick / (60 * ticksPerSecond),
                             std::floor(secondsFor(tick % (60 * ticksPerSecond)) * 10) / 10);
}

Timeline::Timeline(Playtest& playtest) : playtest_(playtest) {
    setObjectName("timeline");
    setAccessibleName("Timeline");
    setFocusPolicy(Qt::StrongFocus);
    setMinimumWidth(60);
    setCursor(Qt::PointingHandCursor);
}

bool Timeline::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip || playtest_.game() == nullptr) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(),
                       plainToolTip(momentText(tickAt(help->x())) + marksNear(help->x())), this);
    return true;
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    const player::Game* game = playtest_.game();
    if (game == nullptr) {
        return;
    }
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const double now = placeOf(game->simulation().tick());
    const QRectF track(inset, 9, width() - 2 * inset, 12);
    const int edge = hasFocus() ? 2 : 1;
    painter.fillRect(track.adjusted(-edge, -edge, edge, edge),
                     hasFocus() ? theme().accent : theme().border);
    painter.fillRect(track, theme().field);
    painter.fillRect(QRectF(inset, 9, now - inset, 12), theme().selection);
    for (const replay::RunLog::Line& line : game->run().runLog().lines()) {
        if (hasMark(line.kind)) {
            painter.fillRect(QRectF(placeOf(line.tick) - 1, line.kind == Kind::LevelUp ? 15 : 9, 2,
                                    line.kind == Kind::LevelUp ? 6 : 12),
                             colorOfMark(line.kind));
        }
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().warning);
    for (const replay::Note& note : game->run().recording().notes) {
        const double x = placeOf(note.tick);
        painter.drawPolygon(QPolygonF({{x - 5, 1}, {x + 5, 1}, {x, 8}}));
    }
    if (playtest_.anchor() >= 0) {
        const double x = placeOf(playtest_.anchor());
        painter.setBrush(theme().accent);
        painter.drawPolygon(QPolygonF({{x - 4, 26}, {x + 4, 26}, {x, 21}}));
    }
    painter.fillRect(QRectF(now - 1.5, 6, 3, 18), theme().text);
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    if (playtest_.game() == nullptr || !event->buttons().testFlag(Qt::LeftButton)) {
        return;
    }
    for (const replay::Note& note : playtest_.game()->run().recording().notes) {
        if (event->position().y() < 9 &&
            std::fabs(placeOf(note.tick) - event->position().x()) < 6) {
            return playtest_.seek(note.tick, note.commands);
        }
    }
    playtest_.seek(tickAt(event->position().x()));
}

void Timeline::keyPressEvent(QKeyEvent* event) {
    const int stride = event->modifiers().testFlag(Qt::ShiftModifier) ? 1 : ticksPerSecond;
    const std::map<int, int> moves = {{Qt::Key_Left, -stride},
                                      {Qt::Key_Right, stride},
                                      {Qt::Key_Home, -1'000'000'000},
                                      {Qt::Key_End, 1'000'000'000}};
    if (playtest_.game() != nullptr && moves.contains(event->key())) {
        playtest_.seek(playtest_.game()->simulation().tick() + moves.at(event->key()));
    } else {
        QWidget::keyPressEvent(event);
    }
}

double Timeline::placeOf(int tick) const {
    const replay::Playthrough& run = playtest_.game()->run();
    return inset + (width() - 2 * inset) * (tick - run.firstTick()) /
                       std::max(1, run.endTick() - run.firstTick());
}

int Timeline::tickAt(double x) const {
    const replay::Playthrough& run = playtest_.game()->run();
    return run.firstTick() +
           static_cast<int>(std::lround(std::clamp((x - inset) / (width() - 2 * inset), 0.0, 1.0) *
                                        (run.endTick() - run.firstTick())));
}

QString Timeline::marksNear(double x) const {
    const replay::Playthrough& run = playtest_.game()->run();
    QStringList marks;
    for (const replay::Note& note : run.recording().notes) {
        if (std::fabs(placeOf(note.tick) - x) < 6) {
            marks += "\nNote: " + qt(note.text);
        }
    }
    for (const replay::RunLog::Line& line : run.runLog().lines()) {
        if (hasMark(line.kind) && std::fabs(placeOf(line.tick) - x) < 4) {
            marks += "\n" + qt(line.text);
        }
    }
    return marks.mid(0, 8).join("");
}

} // namespace playbench::editor::ui

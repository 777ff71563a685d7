#include "editor/ui/features/panels/playtest/session/game_view.h"

#include "editor/ui/base/look/picture_image.h"
#include "editor/ui/base/look/theme.h"
#include "runtime/base/ticks.h"
#include "runtime/player/sdl/events.h"

#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainter>

namespace playbench::editor::ui {
namespace {

using player::Button;

using player::Key;

std::optional<Key> keyOf(const QKeyEvent& event) {
    static const std::map<int, Key> byMeaning = {{Qt::Key_Up, Key::Up},
                                                 {Qt::Key_Down, Key::Down},
                                                 {Qt::Key_Left, Key::Left},
                                                 {Qt::Key_Right, Key::Right},
                                                 {Qt::Key_Return, Key::Enter},
                                                 {Qt::Key_Enter, Key::Enter},
                                                 {Qt::Key_Escape, Key::Escape},
                                                 {Qt::Key_Space, Key::Space},
                                                 {Qt::Key_Backspace, Key::Backspace}};
    if (const auto found = byMeaning.find(event.key()); found != byMeaning.end()) {
        return found->second;
    }
    // The keypad is the same on every layout, and an event that a program made has no place.
    if (event.nativeScanCode() != 0 && !event.modifiers().testFlag(Qt::KeypadModifier)) {
        return player::keyOfXkbCode(static_cast<int>(event.nativeScanCode()));
    }
    return event.key() > ' ' && event.key() <= '~' ? std::optional(static_cast<Key>(event.key()))
                                                   : std::nullopt;
}

} // namespace

GameView::GameView(Playtest& playtest) : playtest_(playtest) {
    setObjectName("gameView");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(240, 135);
    if (QGuiApplication::platformName() == "xcb") {
        keyLabels_ = player::keyLabelsOfXServer();
    }
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.setInterval(1000 / ticksPerSecond);
    connect(&timer_, &QTimer::timeout, this, &GameView::advance);
    // A new run reads its images anew, in case they have been repainted.
    connect(&playtest, &Playtest::started, this, [this] { picture_.reset(); });
    connect(&playtest, &Playtest::changed, this, [this] {
        if (playtest_.game() == nullptr) {
            timer_.stop();
        } else if (!timer_.isActive()) {
            gamepads_ = gamepads_ ? std::move(gamepads_) : std::make_unique<player::Gamepads>();
            sinceLastFrame_.start();
            timer_.start();
        }
        update();
    });
}

bool GameView::event(QEvent* event) {
    player::Game* game = playtest_.game();
    switch (game != nullptr ? event->type() : QEvent::None) {
    case QEvent::ShortcutOverride:
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        return handleKey(*static_cast<QKeyEvent*>(event), *game) || QWidget::event(event);
    case QEvent::MouseMove:
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseButtonRelease:
        handleMouse(*static_cast<QMouseEvent*>(event), game->controls());
        return true;
    case QEvent::FocusOut:
        std::ranges::for_each(game->seats(), &player::Controls::releaseAll);
        break;
    default:
        break;
    }
    return QWidget::event(event);
}

void GameView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintGame(painter);
    if (hasFocus()) {
        painter.setPen(theme().accent);
        painter.drawRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5));
    }
}

void GameView::paintGame(QPainter& painter) {
    player::Game* game = playtest_.game();
    if (game == nullptr) {
        painter.fillRect(rect(), theme().field);
        painter.setPen(theme().muted);
        painter.drawText(rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         QString::fromStdString(keyLabels_.hint(
                             "Press F5 to play the project as it is now, saved or not.\n"
                             "Edits take effect while you play.\n\n"
                             "Move with W A S D, the arrows, a gamepad or by holding the mouse.\n"
                             "Space dashes, E talks, I opens the inventory and Esc pauses.\n"
                             "A click or F uses a hand weapon, and H shows the hit shapes.")));
        return;
    }
    QElapsedTimer clock;
    clock.start();
    fitPicture(picture_, size() * devicePixelRatioF(), playtest_.assets());
    game->setKeyLabels(keyLabels_);
    game->draw(picture_->canvas());
    painter.drawImage(rect(), imageOf(*picture_));
    drawMilliseconds_ = static_cast<double>(clock.nsecsElapsed()) * 1e-6;
}

void GameView::advance() {
    player::Game& game = *playtest_.game();
    gamepads_->poll(game.seats());
    const double seconds = static_cast<double>(sinceLastFrame_.nsecsElapsed()) * 1e-9;
    sinceLastFrame_.start();
    game.advance(seconds);
    playMilliseconds_ = static_cast<double>(sinceLastFrame_.nsecsElapsed()) * 1e-6;
    update();
    Q_EMIT advanced();
}

bool GameView::handleKey(QKeyEvent& event, player::Game& game) {
    const bool isPlain = (event.modifiers() & (Qt::ControlModifier | Qt::AltModifier)) == 0;
    const std::optional<Key> key = keyOf(event);
    const bool isUsed = key && (player::bindingOf(*key) || player::isTyped(*key));
    if (event.type() == QEvent::ShortcutOverride) {
        event.setAccepted(isPlain && isUsed);
        return true;
    }
    const bool isDown = event.type() == QEvent::KeyPress;
    if (isUsed && (isPlain || !isDown)) {
        game.handle(player::KeyEvent{*key, isDown, event.isAutoRepeat()});
    }
    if (isUsed && event.modifiers() == Qt::NoModifier && *key != Key::Space) {
        // Wayland tells the layout only in this way.
        keyLabels_.set(*key, event.key());
    }
    return isUsed;
}

void GameView::handleMouse(const QMouseEvent& event, player::Controls& controls) {
    const QPointF pixel = event.position() * devicePixelRatioF();
    controls.movePointer({static_cast<float>(pixel.x()), static_cast<float>(pixel.y())});
    player::Game& game = *playtest_.game();
    const bool isWatched = (game.playback().isPaused() && !game.menu()) ||
                           game.run().isInThePast() || game.playback().hasBot();
    if ((isWatched || event.modifiers().testFlag(Qt::ControlModifier)) &&
        event.buttons().testFlag(Qt::LeftButton)) {
        if (event.type() != QEvent::MouseMove) {
            game.view().pick(*controls.pointer());
            Q_EMIT picked();
        }
        return;
    }
    controls.set(Button::Pointer, event.buttons().testFlag(Qt::LeftButton));
    controls.set(Button::Dash, event.buttons().testFlag(Qt::RightButton));
}

} // namespace playbench::editor::ui

#include "editor/ui/panels/playtest/game_view.h"

#include "editor/ui/look/picture_image.h"
#include "editor/ui/look/theme.h"

#include <QKeyEvent>
#include <QPainter>

namespace playbench::editor::ui {
namespace {

using player::Button;

std::optional<player::Binding> bindingOf(int key) {
    static const std::map<int, player::Binding> bindings = {{Qt::Key_W, {Button::Up}},
                                                            {Qt::Key_Up, {Button::Up, 1}},
                                                            {Qt::Key_S, {Button::Down}},
                                                            {Qt::Key_Down, {Button::Down, 1}},
                                                            {Qt::Key_A, {Button::Left}},
                                                            {Qt::Key_Left, {Button::Left, 1}},
                                                            {Qt::Key_D, {Button::Right}},
                                                            {Qt::Key_Right, {Button::Right, 1}},
                                                            {Qt::Key_Space, {Button::Dash}},
                                                            {Qt::Key_Comma, {Button::Dash, 1}},
                                                            {Qt::Key_F, {Button::Attack}},
                                                            {Qt::Key_Period, {Button::Attack, 1}},
                                                            {Qt::Key_Return, {Button::Confirm, 1}},
                                                            {Qt::Key_Enter, {Button::Confirm, 1}},
                                                            {Qt::Key_Escape, {Button::Pause}},
                                                            {Qt::Key_P, {Button::Pause}},
                                                            {Qt::Key_E, {Button::Interact}},
                                                            {Qt::Key_I, {Button::Inventory}},
                                                            {Qt::Key_H, {Button::Shapes}}};
    if (key >= Qt::Key_1 && key <= Qt::Key_6) {
        return player::Binding{player::cardButton(key - Qt::Key_1)};
    }
    const auto found = bindings.find(key);
    return found != bindings.end() ? std::optional(found->second) : std::nullopt;
}

} // namespace

GameView::GameView(Playtest& playtest) : playtest_(playtest) {
    setObjectName("gameView");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(240, 135);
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
                         "Press F5 to play the project as it is now, saved or not.\n"
                         "Edits take effect while you play.\n\n"
                         "Move with W A S D, the arrows, a gamepad or by holding the mouse.\n"
                         "Space dashes, E talks, I opens the inventory and Esc pauses.\n"
                         "A click or F uses a hand weapon, and H shows the hit shapes.");
        return;
    }
    QElapsedTimer clock;
    clock.start();
    fitPicture(picture_, size() * devicePixelRatioF(), playtest_.assets());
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
    const std::optional<player::Binding> binding = bindingOf(event.key());
    const bool isDigit = event.key() >= Qt::Key_0 && event.key() <= Qt::Key_9;
    const bool isTyped = isDigit || event.key() == Qt::Key_Backspace;
    if (event.type() == QEvent::ShortcutOverride) {
        event.setAccepted(isPlain && (binding || isTyped));
        return true;
    }
    const bool isDown = event.type() == QEvent::KeyPress;
    if (binding && !event.isAutoRepeat() && (isPlain || !isDown)) {
        game.controls(binding->seat).set(binding->button, isDown, event.key());
    }
    if (isTyped && isDown && isPlain) {
        game.controls().type(isDigit ? static_cast<char>(event.key()) : '\b');
    }
    return binding || isTyped;
}

void GameView::handleMouse(const QMouseEvent& event, player::Controls& controls) {
    const QPointF pixel = event.position() * devicePixelRatioF();
    controls.movePointer({static_cast<float>(pixel.x()), static_cast<float>(pixel.y())});
    player::Game& game = *playtest_.game();
    const bool isWatched =
        (game.isPaused() && !game.menu()) || game.run().isInThePast() || game.hasBot();
    if ((isWatched || event.modifiers().testFlag(Qt::ControlModifier)) &&
        event.buttons().testFlag(Qt::LeftButton)) {
        if (event.type() != QEvent::MouseMove) {
            game.pick(*controls.pointer());
            Q_EMIT picked();
        }
        return;
    }
    controls.set(Button::Pointer, event.buttons().testFlag(Qt::LeftButton));
    controls.set(Button::Dash, event.buttons().testFlag(Qt::RightButton));
}

} // namespace playbench::editor::ui

#pragma once

#include "editor/ui/features/panels/playtest/session/playtest.h"
#include "runtime/player/sdl/gamepads.h"
#include "runtime/player/sdl/picture.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

namespace playbench::editor::ui {

/// Shows a playtest and feeds it time and input. SDL draws into memory, and Qt keeps the window
/// and the keyboard, so the view survives floating and needs no GPU.
class GameView : public QWidget {
    Q_OBJECT

public:
    explicit GameView(Playtest& playtest);

    QSize sizeHint() const override { return {640, 360}; }

    /// What the last frame took to play and to draw.
    double frameMilliseconds() const { return playMilliseconds_ + drawMilliseconds_; }

Q_SIGNALS:
    void advanced();
    /// Something in the picture was chosen, to be looked into.
    void picked();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void paintGame(QPainter& painter);
    void advance();
    bool handleKey(QKeyEvent& event, player::Game& game);
    void handleMouse(const QMouseEvent& event, player::Controls& controls);

    Playtest& playtest_;
    player::KeyLabels keyLabels_;
    QTimer timer_;
    QElapsedTimer sinceLastFrame_;
    double playMilliseconds_ = 0;
    double drawMilliseconds_ = 0;
    std::unique_ptr<player::Picture> picture_;
    std::unique_ptr<player::Gamepads> gamepads_;
};

} // namespace playbench::editor::ui

#pragma once

#include "runtime/player/game/menu_controller.h"
#include "runtime/player/scene/overlays.h"

namespace playbench::player {

/// Draws a frame: the scene, a tester's overlays, the HUD, the open screen and the notices.
class View {
public:
    View(const Session& session, const Feedback& feedback, const MenuController& menus,
         const Seats& seats, Viewport& viewport)
        : session_(session), feedback_(feedback), menus_(menus), seats_(seats),
          viewport_(viewport) {}

    /// The viewport takes the canvas's size.
    void draw(Canvas& canvas);

    Overlays& overlays() { return overlays_; }
    /// What a tester has chosen to inspect. It is marked in the picture.
    const replay::Pick& picked() const { return picked_; }
    void pick(Vec2 pixel);
    void pickNext() { picked_ = replay::pickAfter(session_.simulation(), picked_); }
    void clearPick() { picked_ = {}; }

private:
    void drawWorld(Canvas& canvas) const;
    void drawInterface(Canvas& canvas) const;

    const Session& session_;
    const Feedback& feedback_;
    const MenuController& menus_;
    const Seats& seats_;
    Viewport& viewport_;
    Overlays overlays_;
    replay::Pick picked_;
};

} // namespace playbench::player

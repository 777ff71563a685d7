#pragma once

#include "runtime/player/game/viewport.h"
#include "runtime/player/scene/effects.h"
#include "runtime/player/screens/notices.h"
#include "runtime/player/sound/soundtrack.h"

namespace playbench::player {

/// What a player sees and hears of a run's events.
struct Feedback {
    const Viewport& viewport;
    /// Null for a silent game.
    Soundtrack* soundtrack = nullptr;
    Effects effects = {};
    Notices notices = {};

    /// Call it after every step and command.
    void observe(const sim::World& world) {
        effects.observe(world);
        notices.observe(world);
        if (soundtrack != nullptr) {
            soundtrack->observe(world, viewport.camera(world).centre);
        }
    }
};

} // namespace playbench::player

#pragma once

#include "runtime/player/game/viewport.h"
#include "runtime/player/scene/effects.h"
#include "runtime/player/screens/notices.h"
#include "runtime/player/sound/soundtrack.h"
#include "runtime/sim/api/simulation.h"

namespace playbench::player {

/// What a player sees and hears of a run's events.
struct Feedback {
    const Viewport& viewport;
    /// Null for a silent game.
    Soundtrack* soundtrack = nullptr;
    Effects effects = {};
    Notices notices = {};

    void observe(const sim::Simulation& simulation, std::span<const sim::Event> events) {
        const sim::Frame& frame = simulation.frame();
        effects.observe(frame, events);
        notices.observe(frame, events);
        if (soundtrack != nullptr) {
            soundtrack->observe(simulation, events, viewport.camera(frame).centre);
        }
    }
};

} // namespace playbench::player

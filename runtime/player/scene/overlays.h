#pragma once

#include "runtime/player/drawing/canvas.h"
#include "runtime/replay/inspection.h"
#include "runtime/sim/api/simulation.h"

namespace playbench::player {

/// What a tester can have drawn over the game.
struct Overlays {
    bool shapes = false;
    bool ranges = false;
    bool spawnZones = false;
    bool paths = false;
    bool behaviors = false;
};

/// With a mark round what is picked.
void drawOverlays(Canvas& canvas, const sim::Simulation& simulation, const Overlays& overlays,
                  const replay::Pick& picked);

} // namespace playbench::player

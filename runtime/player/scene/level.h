#pragma once

#include "runtime/player/drawing/canvas.h"
#include "runtime/sim/api/simulation.h"

namespace playbench::player {

/// Draws the floor, the visible layers and the entities that stand still.
void drawLevel(Canvas& canvas, const sim::Simulation& simulation);

} // namespace playbench::player

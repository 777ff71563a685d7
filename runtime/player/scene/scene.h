#pragma once

#include "runtime/player/scene/effects.h"
#include "runtime/sim/api/simulation.h"

namespace playbench::player {

/// Draws the level and everything in it, in the canvas's present view.
void drawScene(Canvas& canvas, const sim::Simulation& simulation, const Effects& effects);

} // namespace playbench::player

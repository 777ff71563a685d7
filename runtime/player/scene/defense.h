#pragma once

#include "runtime/player/drawing/canvas.h"
#include "runtime/player/scene/effects.h"
#include "runtime/sim/api/simulation.h"

namespace playbench::player {

/// Draws the lanes, the walls to defend and the defenders.
void drawDefense(Canvas& canvas, const sim::Simulation& simulation, const Effects& effects);

} // namespace playbench::player

#pragma once

#include "runtime/player/drawing/canvas.h"
#include "runtime/player/scene/effects.h"
#include "runtime/sim/core/state/world.h"

namespace playbench::player {

/// Draws the lanes, the walls to defend and the defenders.
void drawDefense(Canvas& canvas, const sim::World& world, const Effects& effects);

} // namespace playbench::player

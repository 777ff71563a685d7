#pragma once

#include "runtime/player/drawing/canvas.h"
#include "runtime/sim/core/state/world.h"

namespace playbench::player {

/// Draws the floor, the visible layers and the entities that stand still.
void drawLevel(Canvas& canvas, const sim::World& world);

} // namespace playbench::player

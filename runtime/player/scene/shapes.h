#pragma once

#include "runtime/player/drawing/canvas.h"
#include "runtime/sim/core/state/world.h"

namespace playbench::player {

/// Outlines what can be hurt in green, and what hurts in red.
void drawHitShapes(Canvas& canvas, const sim::World& world);

/// Of its extent.
void drawOutline(Canvas& canvas, const sim::Area& area, Rgba color);

} // namespace playbench::player

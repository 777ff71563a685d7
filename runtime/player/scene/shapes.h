#pragma once

#include "runtime/player/drawing/canvas.h"
#include "runtime/sim/api/simulation.h"

namespace playbench::player {

/// Outlines what can be hurt in green, and what hurts in red.
void drawHitShapes(Canvas& canvas, const sim::Simulation& simulation);

/// Outlines the bounding box of the area, turned as the area is.
void drawOutline(Canvas& canvas, const sim::Area& area, Rgba color);

} // namespace playbench::player

#pragma once

#include "runtime/player/drawing/canvas.h"
#include "runtime/sim/world.h"

namespace playbench::player {

/// Draws the elements that the mode lists, and the bars of bosses.
void drawHud(Canvas& canvas, const sim::World& world, const sim::Player& player);

/// Draws the announcement or the end of a wave, while there is one.
void drawBanner(Canvas& canvas, const sim::World& world);

} // namespace playbench::player

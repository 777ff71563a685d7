#pragma once

#include "runtime/player/scene/effects.h"

namespace playbench::player {

/// Draws the level and everything in it, in the canvas's present view.
void drawScene(Canvas& canvas, const sim::World& world, const Effects& effects);

} // namespace playbench::player

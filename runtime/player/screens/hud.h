#pragma once

#include "runtime/player/drawing/canvas.h"
#include "runtime/player/input/keyboard.h"
#include "runtime/sim/api/simulation.h"

namespace playbench::player {

/// Draws the elements that the mode lists, and the bars of bosses.
void drawHud(Canvas& canvas, const sim::Simulation& simulation, const KeyLabels& keys);

/// Draws the announcement or the end of a wave, while there is one.
void drawBanner(Canvas& canvas, const sim::Frame& frame);

/// For the HUD's own files.
void drawBar(Canvas& canvas, Box box, double share, Rgba color);
/// With several players, a panel for each takes the place of the elements about one.
void drawPlayerPanels(Canvas& canvas, const sim::Frame& frame);
/// The level's open ground, players, chests and exits, fitted into the box.
void drawMap(Canvas& canvas, const sim::Simulation& simulation, Box box);

} // namespace playbench::player

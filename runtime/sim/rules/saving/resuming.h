#pragma once

#include "runtime/sim/api/saved_game.h"
#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// Replaces a world that has just been started in the saved game's mode and place by the saved
/// game's whole state. With the same content, play goes on exactly as it would have. With other
/// content, what has gone is left out and the rest is brought in line, as by a live edit.
void resumeRun(World& world, const SavedGame& saved);

} // namespace playbench::sim

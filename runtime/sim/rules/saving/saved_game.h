#pragma once

#include "runtime/sim/api/setup.h"
#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// The first player must have a character. A run that is under way is saved whole.
SavedGame savedGameOf(const World& world);

/// The set-up with its saved game's mode, level and character, as far as they still exist.
RunSetup setupFrom(const content::Content& all, RunSetup setup);

/// Puts the rest into a world that was started with that set-up, before its level is populated.
void restoreGame(World& world, const SavedGame& saved);

} // namespace playbench::sim

#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// Starts the fade out. An exit that names no level leads to the next floor, or from the last to
/// victory. Does nothing while one is under way.
void beginTransition(World& world, const content::ExitDef& exit);

/// Changes the level once the fade is over.
void travel(World& world);

/// Brings back the pickups that were left in the present level.
void recallPickups(World& world);

} // namespace playbench::sim

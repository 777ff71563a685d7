#pragma once

#include "runtime/sim/world.h"

namespace playbench::sim {

/// Starts the fade out. Does nothing during a journey, or for an exit that names no level.
void beginJourney(World& world, const content::ExitDef& exit);

/// Ends a journey whose fade is over.
void travel(World& world);

/// Brings back the pickups that were left in the present level.
void recallPickups(World& world);

} // namespace playbench::sim

#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// Runs every system once, in the mode's order, and then finishChanges.
void playTick(World& world);

/// Ends a tick or a command. It runs what is still queued, removes the dead and brings the offers
/// up to date, so that nothing is left pending which a snapshot would lack.
void finishChanges(World& world);

} // namespace playbench::sim

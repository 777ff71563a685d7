#pragma once

#include "runtime/sim/core/state/world.h"

/// A player can pass several entities in one tick, and the scripts of each run before the next is
/// met.

namespace playbench::sim {

/// Opens chests and gates, and sets off trigger areas, exits and rooms, all along the way that
/// players have gone in this tick.
void touchEntities(World& world);

/// The same on the way along which players were knocked back in this tick.
void touchAfterKnockback(World& world);

} // namespace playbench::sim

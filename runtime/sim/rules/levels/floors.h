#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// A mode's floors in play.

/// Makes it the present place, at its first wave, and with random streams of its own. The map is
/// still to be updated.
void enterFloor(World& world, int number);

/// Whether an exit that names no level can be taken: the mode has floors, and this one's bosses are
/// dead and its waves over.
bool isWayDownOpen(const World& world);

} // namespace playbench::sim

#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// Opens the chests and gates, and sets off the trigger areas, exits and rooms, where a player's
/// body is.
void touchAll(World& world, Row body);

} // namespace playbench::sim

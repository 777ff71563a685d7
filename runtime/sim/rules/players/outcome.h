#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// Ends the run when no player is alive, a wall has fallen or one of the mode's conditions holds.
/// Defeat comes first.
void decideOutcome(World& world);

} // namespace playbench::sim

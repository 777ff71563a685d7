#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// Refused before the run has begun, after it has ended, and for a dead player.
Status cheat(World& world, const Cheat& command);

} // namespace playbench::sim

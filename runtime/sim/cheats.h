#pragma once

#include "runtime/sim/command.h"
#include "runtime/sim/world.h"

namespace playbench::sim {

/// Refused before the run has begun, after it has ended, and for a dead player.
Status cheat(World& world, const Cheat& command);

} // namespace playbench::sim

#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// Reserves memory for an ordinary run in every list that grows during a tick, so that ticks do not
/// allocate. One that outgrows that doubles, and keeps the memory.
void reserveMemory(World& world);

} // namespace playbench::sim

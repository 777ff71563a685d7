#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// Gives every list that grows in a tick room for an ordinary run, so that ticks do not allocate.
/// One that outgrows its room doubles, and keeps the memory.
void reserveMemory(World& world);

} // namespace playbench::sim

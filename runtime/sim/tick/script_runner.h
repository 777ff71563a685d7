#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// Runs what is queued and what that sets off, up to limits::triggerChain deep.
void runTriggers(World& world);

} // namespace playbench::sim

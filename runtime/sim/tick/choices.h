#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// Carries out a player's answer to their open offer.
Status choose(World& world, const Choose& command);

/// Gives a serial number to each offer that has none.
void numberOffers(World& world);

} // namespace playbench::sim

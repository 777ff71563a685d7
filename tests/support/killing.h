#pragma once

#include "runtime/sim/core/state/world.h"

/// For tests that only need someone dead, and so need not be rebuilt when the rules of damage
/// change.

namespace playbench::tests {

void killByHazard(sim::World& world, sim::Row victim);

} // namespace playbench::tests

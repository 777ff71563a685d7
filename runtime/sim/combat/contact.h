#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// Enemies hurt the players, defenders and walls that they touch.
void dealContact(World& world);

} // namespace playbench::sim

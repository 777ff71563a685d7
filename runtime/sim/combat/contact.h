#pragma once

#include "runtime/sim/world.h"

namespace playbench::sim {

/// Enemies hurt the players, defenders and walls that they touch.
void dealContact(World& world);

} // namespace playbench::sim

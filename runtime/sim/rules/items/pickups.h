#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

void movePickups(World& world);

} // namespace playbench::sim

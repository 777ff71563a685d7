#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// Moves every actor by its approach, wobble and knockback, and keeps it inside the level.
void steer(World& world);

/// Pushes overlapping enemies apart.
void separate(World& world);

} // namespace playbench::sim

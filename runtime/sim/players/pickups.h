#pragma once

#include "runtime/sim/world.h"

namespace playbench::sim {

/// Rolls a dead enemy's gold and health orb.
void dropLoot(World& world, Row enemy);

void drawInAllPickups(World& world, int player);

void movePickups(World& world);

} // namespace playbench::sim

#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// Does nothing unless `body` is a living player's.
void giveXp(World& world, Row body, double amount);

/// A negative amount takes gold, down to none. Does nothing unless `body` is a player's.
void giveGold(World& world, Row body, int amount);

} // namespace playbench::sim

#pragma once

#include "runtime/sim/world.h"

namespace playbench::sim {

void drop(World& world, const Pickup& pickup);

/// Rolls a dead enemy's gold, health orb and chest.
void dropLoot(World& world, Row enemy);

double averageGold(const content::EnemyDef& enemy);

void drawInAllPickups(World& world, int player);

void movePickups(World& world);

} // namespace playbench::sim

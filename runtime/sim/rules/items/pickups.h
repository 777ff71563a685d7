#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

void drop(World& world, const Pickup& pickup);

/// As an orb, or at once to `earner`, as the mode says.
void dropXp(World& world, Vec2 position, double amount, Row earner);
void dropGold(World& world, Vec2 position, int amount, Row earner);

/// Rolls a dead enemy's gold, health orb, loot table and chest.
void dropLoot(World& world, Row enemy, Row earner);

double averageGold(const content::EnemyDef& enemy);

/// All the orbs that the player could walk to.
void drawInAllPickups(World& world, int player);

void movePickups(World& world);

} // namespace playbench::sim

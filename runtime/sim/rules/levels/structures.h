#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// Structures are the actors on the players' side that stand still: defenders and walls to defend.

/// Makes the walls those of the level, if the mode defends any. Each keeps its share of health.
void spawnDefendedWalls(World& world);

/// Gives each defender that a player has a body, and dismisses the others.
void postDefenders(World& world);

/// Moves the defenders to their posts in a new level, or beside its start.
void bringDefendersAlong(World& world);

void repairWalls(World& world, double amount);

} // namespace playbench::sim

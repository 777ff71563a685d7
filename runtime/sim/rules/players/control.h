#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// Gives a player a body near the level's centre, with the character's stats and weapons.
void spawnPlayer(World& world, int player, Ref<content::CharacterDef> character);

/// Walks and dashes by each player's input.
void controlPlayers(World& world);

void regenerate(World& world);

} // namespace playbench::sim

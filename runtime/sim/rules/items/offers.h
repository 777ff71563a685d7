#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

void offerCharacters(World& world, int player);

/// Opens an offer for each player who is owed one. A level-up or pick with nothing to offer passes.
void offerLevelUps(World& world);

/// Lets a player pick one of some different items, of the table. Those of which the player has the
/// `max_count` come only if there are no others. What is picked drops if the bag is full.
void offerTreasure(World& world, Row body, const content::LootTableDef& table, int choices);

} // namespace playbench::sim

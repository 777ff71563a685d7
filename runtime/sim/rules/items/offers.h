#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// Null if the player has no open offer.
const Offer* openOffer(const World& world, int player);
Offer* openOffer(World& world, int player);

void offerCharacters(World& world, int player);

/// Opens an offer for each player who is owed one. A level-up or pick with nothing to offer passes.
void offerLevelUps(World& world);

/// Lets a player pick one of some different items, of the table. Those of which the player has the
/// `max_count` come only if there are no others. What is picked drops if the bag is full.
void offerTreasure(World& world, Row body, const content::LootTableDef& table, int choices);

Status choose(World& world, int player, int option);

/// Fails unless the player is alive, in play and has no open offer.
Status checkCanAct(const World& world, int player);

} // namespace playbench::sim

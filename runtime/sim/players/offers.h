#pragma once

#include "runtime/sim/world.h"

namespace playbench::sim {

/// Null if the player has no open offer.
const Offer* openOffer(const World& world, int player);
Offer* openOffer(World& world, int player);

void offerCharacters(World& world, int player);

/// Opens an offer for each player who is owed one. A level-up with nothing to offer passes.
void offerLevelUps(World& world);

Status choose(World& world, int player, int option);

/// Fails unless the player is alive, in play and has no open offer.
Status refuseUnlessFree(const World& world, int player);

} // namespace playbench::sim

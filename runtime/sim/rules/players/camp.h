#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// What a player does between getting a body and being ready: the camp, and then the loadout. Each
/// is left out where the mode has none.

void offerCamp(World& world, int player);
void offerLoadout(World& world, int player);
void markReady(World& world, int player);

/// Lists again what the open camps offer.
void refreshCamps(World& world);

/// Buys, learns, puts on or takes off. What is bought is put on. It does not ask whether the bank
/// can pay.
void handleInCamp(World& world, int player, Option option);

} // namespace playbench::sim

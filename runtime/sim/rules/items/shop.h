#pragma once

#include "runtime/base/random.h"
#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// Opens it for every living player.
void openShop(World& world, Ref<content::ShopDef> shop);

/// Brings the prices of the open shops, and what can be bought there, up to date.
void refreshShops(World& world);

/// Buys an item or a reroll. The option must be available.
void buy(World& world, Offer& shop, int option);

} // namespace playbench::sim

#pragma once

#include "runtime/base/random.h"
#include "runtime/sim/api/shop_odds.h"
#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// `context` supplies `base` for a price and `rerolls` for a reroll.
int priceOf(const content::Formula& formula, const script::Context& context);

/// Different items: for each, a tier by its share, and then any of that tier's items alike.
std::pmr::vector<Ref<content::ItemDef>> rollStock(Shelves shelves, std::span<const double> shares,
                                                  int offers, RandomStream& random);

/// Opens it for every living player.
void openShop(World& world, Ref<content::ShopDef> shop);

/// Brings the prices of the open shops, and what can be bought there, up to date.
void refreshShops(World& world);

/// Buys an item or a reroll. The option must be available.
void buy(World& world, Offer& shop, int option);

} // namespace playbench::sim

#pragma once

#include "runtime/forecast/derived.h"
#include "runtime/sim/api/shop_odds.h"

#include <functional>

namespace playbench::forecast {

/// How many of one roll's offers come from each tier, on average. Exact: it follows every way in
/// which tiers can run out.
std::vector<double> offersByTier(const sim::Shelves& shelves, std::span<const double> shares,
                                 int offers);

/// That one roll holds the item. `offers` is from offersByTier.
Derived chanceOfItem(const sim::Shelves& shelves, const std::vector<double>& offers,
                     content::Ref<content::ItemDef> item);

/// Of an item on offer, at each wave from `firstWave` to `lastWave`.
std::vector<Derived> averagePrices(const content::Content& all, const content::ShopDef& shop,
                                   int firstWave, int lastWave,
                                   const std::function<script::Bindings(int)>& playerAt);

/// The shelves without the items whose condition fails at a wave for every player.
sim::Shelves shelvesAt(const content::Content& all, const content::ShopDef& shop, int wave);

/// The wave of each of the mode's visits to the shop up to `lastWave`, in order. A floor's shop
/// opens on leaving the floor, which is taken to be as early as it can be. A shop that the mode
/// does not have is taken to follow every wave.
std::vector<int> visitsTo(const content::ModeDef& mode, content::Ref<content::ShopDef> shop,
                          int lastWave);

/// For each wave from `firstWave` to `lastWave`, the chance that the first roll of some visit so
/// far has offered the item.
std::vector<Derived> chancesOfHavingSeen(const content::Content& all, const content::ShopDef& shop,
                                         content::Ref<content::ItemDef> item,
                                         std::span<const int> visits, int firstWave, int lastWave,
                                         const std::function<script::Bindings(int)>& playerAt);

} // namespace playbench::forecast

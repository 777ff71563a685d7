#pragma once

#include "runtime/forecast/derived.h"
#include "runtime/sim/shop/odds.h"

namespace playbench::forecast {

/// How many of one roll's offers come from each tier, on average. Exact: it follows every way in
/// which tiers can run out.
std::vector<double> offersByTier(const sim::Shelves& shelves, std::span<const double> shares,
                                 int offers);

/// That one roll holds the item. `offers` is from offersByTier.
Derived chanceOfItem(const sim::Shelves& shelves, const std::vector<double>& offers,
                     content::Ref<content::ItemDef> item);

/// Of an item on offer, to a player at some wave.
Derived averagePrice(const content::Content& all, const content::ShopDef& shop,
                     const std::vector<double>& offers, script::Bindings player);

} // namespace playbench::forecast

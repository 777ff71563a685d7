#pragma once

#include "runtime/base/random.h"
#include "runtime/content/content.h"

#include <memory_resource>

/// What a shop stocks, as functions of content alone. Play and the editor's charts both use them.
namespace playbench::sim {

/// The position of the bracket that holds at a wave: the latest to have started, or the earliest.
int bracketAt(const content::ShopDef& shop, int wave);

/// What the odds of each of the shop's tiers come to, in its order.
std::pmr::vector<double>
oddsAt(const content::ShopDef& shop, int wave, const script::Context& player,
       std::pmr::memory_resource* memory = std::pmr::get_default_resource());

/// The chance of each of the shop's tiers, in its order. They add up to one.
std::pmr::vector<double>
tierShares(const content::ShopDef& shop, int wave, const script::Context& player,
           std::pmr::memory_resource* memory = std::pmr::get_default_resource());

/// Items by tier, in the shop's order.
using Shelves = std::pmr::vector<std::pmr::vector<content::Ref<content::ItemDef>>>;

Shelves shelvesOf(const content::Content& all, const content::ShopDef& shop,
                  std::pmr::memory_resource* memory = std::pmr::get_default_resource());

/// The tier that supplies a roll: itself, or if it has nothing left the nearest lower one that
/// has, or else the nearest higher one. -1 if all are empty.
int supplyingTier(std::span<const int> itemsLeft, int rolled);

/// `context` supplies `base` for a price and `rerolls` for a reroll.
int priceOf(const content::Formula& formula, const script::Context& context);

/// Different items: for each, a tier by its share, and then any of that tier's items alike.
std::pmr::vector<content::Ref<content::ItemDef>>
rollStock(Shelves shelves, std::span<const double> shares, int offers, RandomStream& random);

} // namespace playbench::sim

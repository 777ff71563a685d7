#pragma once

#include "runtime/content/content.h"

/// What a shop stocks, as functions of content alone. Play and the editor's charts both use them.
namespace playbench::sim {

/// The position of the bracket that holds at a wave: the latest to have started, or the earliest.
int bracketAt(const content::ShopDef& shop, int wave);

/// What the odds of each of the shop's tiers come to, in its order.
std::vector<double> oddsAt(const content::ShopDef& shop, int wave, const script::Context& player);

/// The chance of each of the shop's tiers, in its order. They add up to one.
std::vector<double> tierShares(const content::ShopDef& shop, int wave,
                               const script::Context& player);

/// Items by tier, in the shop's order.
using Shelves = std::vector<std::vector<content::Ref<content::ItemDef>>>;

Shelves shelvesOf(const content::Content& all, const content::ShopDef& shop);

/// The tier that supplies a roll: itself, or if it has nothing left the nearest lower one that
/// has, or else the nearest higher one. -1 if all are empty.
int supplyingTier(const std::vector<int>& itemsLeft, int rolled);

} // namespace playbench::sim

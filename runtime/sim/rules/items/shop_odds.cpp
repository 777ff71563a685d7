#include "runtime/sim/api/shop_odds.h"

#include "runtime/sim/core/triggers.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

namespace playbench::sim {

int bracketAt(const content::ShopDef& shop, int wave) {
    const auto nearest = std::ranges::min_element(shop.brackets, {}, [&](const auto& bracket) {
        return std::pair(bracket.fromWave > wave, std::abs(bracket.fromWave - wave));
    });
    return static_cast<int>(nearest - shop.brackets.begin());
}

std::pmr::vector<double> oddsAt(const content::ShopDef& shop, int wave,
                                const script::Context& player, std::pmr::memory_resource* memory) {
    std::pmr::vector<double> odds(shop.tiers.size(), memory);
    for (const auto& [tier, formula] : shop.brackets[bracketAt(shop, wave)].odds) {
        if (const auto place = std::ranges::find(shop.tiers, tier); place != shop.tiers.end()) {
            odds[place - shop.tiers.begin()] = formula(player);
        }
    }
    return odds;
}

std::pmr::vector<double> tierShares(const content::ShopDef& shop, int wave,
                                    const script::Context& player,
                                    std::pmr::memory_resource* memory) {
    std::pmr::vector<double> shares = oddsAt(shop, wave, player, memory);
    if (shop.roll == content::Roll::Thresholds) {
        shares.front() = 1;
        double better = 0;
        for (double& share : std::views::reverse(shares)) {
            const double thisOrBetter = std::clamp(share, better, 1.0);
            share = thisOrBetter - std::exchange(better, thisOrBetter);
        }
    }
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares) {
        share = total > 0 ? share / total : 0;
    }
    shares.front() = total > 0 ? shares.front() : 1;
    return shares;
}

Shelves shelvesOf(const content::Content& all, const content::ShopDef& shop,
                  std::pmr::memory_resource* memory) {
    Shelves shelves(shop.tiers.size(), memory);
    for (const auto item : all.poolOf(shop.items)) {
        const auto tier = all[item].tier.value_or(content::Ref<content::TierDef>());
        if (const auto place = std::ranges::find(shop.tiers, tier); place != shop.tiers.end()) {
            shelves[place - shop.tiers.begin()].push_back(item);
        }
    }
    return shelves;
}

int supplyingTier(std::span<const int> itemsLeft, int rolled) {
    for (int tier = rolled; tier >= 0; --tier) {
        if (itemsLeft[tier] > 0) {
            return tier;
        }
    }
    const auto higher = std::ranges::find_if(itemsLeft, [](int left) { return left > 0; });
    return higher == itemsLeft.end() ? -1 : static_cast<int>(higher - itemsLeft.begin());
}

int priceOf(const content::Formula& formula, const script::Context& context) {
    return wholePart(formula(context));
}

std::pmr::vector<content::Ref<content::ItemDef>>
rollStock(Shelves shelves, std::span<const double> shares, int offers, RandomStream& random) {
    std::pmr::vector<int> left(shelves.size(), shelves.get_allocator());
    std::ranges::transform(shelves, left.begin(),
                           [](const auto& shelf) { return std::ssize(shelf); });
    std::pmr::vector<content::Ref<content::ItemDef>> stock(shelves.get_allocator());
    while (std::ssize(stock) < offers) {
        const int tier = supplyingTier(left, random.weighted(shares, std::identity()));
        if (tier < 0) {
            break;
        }
        const int picked = random.below(left[tier]--);
        stock.push_back(std::exchange(shelves[tier][picked], shelves[tier][left[tier]]));
    }
    return stock;
}

} // namespace playbench::sim

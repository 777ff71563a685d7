#include "runtime/forecast/shop.h"

#include "runtime/sim/shop/shop.h"

#include <algorithm>
#include <map>
#include <utility>

namespace playbench::forecast {

std::vector<double> offersByTier(const sim::Shelves& shelves, std::span<const double> shares,
                                 int offers) {
    std::vector<int> full(shelves.size());
    std::ranges::transform(shelves, full.begin(),
                           [](const auto& shelf) { return std::ssize(shelf); });
    std::vector<double> expected(shelves.size());
    std::map<std::vector<int>, double> chanceOfLeft = {{full, 1}};
    for (int offer = 0; offer < offers; ++offer) {
        for (const auto& [left, chance] : std::exchange(chanceOfLeft, {})) {
            for (int rolled = 0; rolled < std::ssize(shares); ++rolled) {
                if (const int tier = sim::supplyingTier(left, rolled);
                    tier >= 0 && shares[rolled] > 0) {
                    std::vector<int> next = left;
                    --next[tier];
                    chanceOfLeft[next] += chance * shares[rolled];
                    expected[tier] += chance * shares[rolled];
                }
            }
        }
    }
    return expected;
}

Derived chanceOfItem(const sim::Shelves& shelves, const std::vector<double>& offers,
                     content::Ref<content::ItemDef> item) {
    for (std::size_t tier = 0; tier < shelves.size(); ++tier) {
        if (std::ranges::count(shelves[tier], item) != 0) {
            const double chance = offers[tier] / static_cast<double>(shelves[tier].size());
            return {chance, brief(offers[tier]) + " offers of its tier on average / " +
                                std::to_string(shelves[tier].size()) +
                                " items in that tier = " + percent(chance)};
        }
    }
    return {0, "it is not sold here."};
}

Derived averagePrice(const content::Content& all, const content::ShopDef& shop,
                     const std::vector<double>& offers, script::Bindings player) {
    const sim::Shelves shelves = sim::shelvesOf(all, shop);
    double gold = 0;
    double count = 0;
    std::string working;
    for (std::size_t tier = 0; tier < shelves.size(); ++tier) {
        double mean = 0;
        for (const auto item : shelves[tier]) {
            mean += sim::priceOf(shop.price, player.set(script::Variable::Base, all[item].price)) /
                    static_cast<double>(shelves[tier].size());
        }
        gold += offers[tier] * mean;
        count += offers[tier];
        working += brief(offers[tier]) + " " + all[shop.tiers[tier]].name + " offers at " +
                   brief(mean) + " gold\n";
    }
    const double average = count > 0 ? gold / count : 0;
    return {average, working + "= " + brief(average) + " gold an offer"};
}

} // namespace playbench::forecast

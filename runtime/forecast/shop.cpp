#include "runtime/forecast/shop.h"

#include "runtime/base/wording.h"

#include <algorithm>
#include <map>
#include <utility>

namespace playbench::forecast {

namespace {

std::vector<int> sizesOf(const sim::Shelves& shelves) {
    std::vector<int> sizes(shelves.size());
    std::ranges::transform(shelves, sizes.begin(),
                           [](const auto& shelf) { return std::ssize(shelf); });
    return sizes;
}

/// The states that the shelves can pass through in one roll, as a Markov chain. It does not depend
/// on the odds, so one serves many waves.
class Depletion {
public:
    Depletion(const std::vector<int>& sizes, int offers) : tiers_(sizes.size()), offers_(offers) {
        std::vector<std::vector<int>> states = {sizes};
        std::map<std::vector<int>, int> known = {{sizes, 0}};
        for (int offer = 1; offer <= offers; ++offer) {
            for (std::size_t state = steps_.size() / tiers_, end = states.size(); state < end;
                 ++state) {
                for (int rolled = 0; rolled < std::ssize(sizes); ++rolled) {
                    std::vector<int> left = states[state];
                    Step step = {sim::supplyingTier(left, rolled), static_cast<int>(state)};
                    // A shelf with an item for every offer cannot run out, and needs no counting.
                    if (step.tier >= 0 && sizes[step.tier] < offers && offer < offers) {
                        --left[step.tier];
                        const auto [next, isNew] = known.emplace(left, states.size());
                        step.next = next->second;
                        if (isNew) {
                            states.push_back(left);
                        }
                    }
                    steps_.push_back(step);
                }
            }
        }
    }

    std::vector<double> offersByTier(std::span<const double> shares) const {
        std::vector<double> expected(tiers_);
        std::vector<double> chances(steps_.size() / tiers_);
        chances.front() = 1;
        for (int offer = 0; offer < offers_; ++offer) {
            std::vector<double> next(chances.size());
            for (std::size_t state = 0; state < chances.size(); ++state) {
                for (std::size_t rolled = 0; chances[state] > 0 && rolled < tiers_; ++rolled) {
                    if (const Step step = steps_[state * tiers_ + rolled]; step.tier >= 0) {
                        next[step.next] += chances[state] * shares[rolled];
                        expected[step.tier] += chances[state] * shares[rolled];
                    }
                }
            }
            chances = std::move(next);
        }
        return expected;
    }

private:
    /// What follows from one rolled tier in one state of the shelves.
    struct Step {
        int tier = -1;
        int next = 0;
    };

    std::size_t tiers_;
    int offers_;
    std::vector<Step> steps_;
};

bool dependsOnWaveAlone(const content::Condition& condition) {
    return !condition.isEmpty && condition.expression.mentions.empty() &&
           std::ranges::all_of(condition.expression.code, [](const script::Instruction& step) {
               return step.operation != script::Operation::Variable ||
                      step.word == static_cast<int>(script::Variable::Wave);
           });
}

bool isWithheld(const content::ItemDef& item, int wave) {
    return dependsOnWaveAlone(item.condition) &&
           !item.condition(script::Bindings().set(script::Variable::Wave, wave));
}

/// One item's chance in visit after visit. It caches the odds while the stock and the
/// shares stay the same.
class ItemChances {
public:
    ItemChances(const content::Content& all, const content::ShopDef& shop,
                content::Ref<content::ItemDef> item)
        : shop_(shop) {
        const sim::Shelves shelves = sim::shelvesOf(all, shop);
        fullSizes_ = sizesOf(shelves);
        for (int tier = 0; tier < std::ssize(shelves); ++tier) {
            for (const auto one : shelves[tier]) {
                if (one == item) {
                    item_ = {tier, &all[one]};
                }
                if (dependsOnWaveAlone(all[one].condition)) {
                    limitedByWave_.emplace_back(tier, &all[one]);
                }
            }
        }
    }

    double chanceAt(int wave, const script::Bindings& player) {
        if (item_.second == nullptr || isWithheld(*item_.second, wave)) {
            return 0;
        }
        std::vector<int> sizes = fullSizes_;
        for (const auto& [tier, def] : limitedByWave_) {
            sizes[tier] -= isWithheld(*def, wave) ? 1 : 0;
        }
        auto shares = sim::tierShares(shop_, wave, player);
        const bool hasNewStock = sizes != sizes_;
        if (hasNewStock) {
            depletion_.emplace(sizes, shop_.offers);
            sizes_ = std::move(sizes);
        }
        if (hasNewStock || shares != shares_) {
            offers_ = depletion_->offersByTier(shares);
            shares_ = std::move(shares);
        }
        return offers_[item_.first] / sizes_[item_.first];
    }

    /// By tier, at the last wave at which the item could be offered.
    const std::vector<double>& offers() const { return offers_; }

private:
    using ItemOfTier = std::pair<int, const content::ItemDef*>;

    const content::ShopDef& shop_;
    ItemOfTier item_ = {0, nullptr};
    std::vector<ItemOfTier> limitedByWave_;
    std::vector<int> fullSizes_;
    std::vector<int> sizes_;
    std::pmr::vector<double> shares_;
    std::optional<Depletion> depletion_;
    std::vector<double> offers_;
};

Derived averagePrice(const content::Content& all, const content::ShopDef& shop,
                     const sim::Shelves& shelves, const std::vector<double>& offers,
                     script::Bindings player) {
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

} // namespace

std::vector<double> offersByTier(const sim::Shelves& shelves, std::span<const double> shares,
                                 int offers) {
    return Depletion(sizesOf(shelves), offers).offersByTier(shares);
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

std::vector<Derived> averagePrices(const content::Content& all, const content::ShopDef& shop,
                                   int firstWave, int lastWave,
                                   const std::function<script::Bindings(int)>& playerAt) {
    std::vector<Derived> prices;
    std::vector<int> sizes;
    std::optional<Depletion> depletion;
    for (int wave = firstWave; wave <= lastWave; ++wave) {
        const sim::Shelves shelves = shelvesAt(all, shop, wave);
        if (std::exchange(sizes, sizesOf(shelves)) != sizesOf(shelves)) {
            depletion.emplace(sizes, shop.offers);
        }
        const script::Bindings player = playerAt(wave);
        prices.push_back(averagePrice(all, shop, shelves,
                                      depletion->offersByTier(sim::tierShares(shop, wave, player)),
                                      player));
    }
    return prices;
}

sim::Shelves shelvesAt(const content::Content& all, const content::ShopDef& shop, int wave) {
    sim::Shelves shelves = sim::shelvesOf(all, shop);
    for (auto& shelf : shelves) {
        std::erase_if(shelf, [&](auto item) { return isWithheld(all[item], wave); });
    }
    return shelves;
}

std::vector<int> visitsTo(const content::ModeDef& mode, content::Ref<content::ShopDef> shop,
                          int lastWave) {
    std::vector<int> visits;
    // Leaving the last floor ends the run.
    for (std::size_t index = 0; index + 1 < mode.floors.size(); ++index) {
        if (const content::FloorDef& floor = mode.floors[index]; floor.shop == shop) {
            visits.push_back(floor.firstWave + floor.wavesToOutlive);
        }
    }
    const bool followsWaves =
        mode.shop == shop || std::ranges::none_of(mode.floors, [&](const content::FloorDef& floor) {
            return floor.shop == shop;
        });
    for (int wave = 1; followsWaves && wave <= lastWave; ++wave) {
        visits.push_back(wave);
    }
    std::erase_if(visits, [&](int wave) { return wave > lastWave; });
    std::ranges::sort(visits);
    return visits;
}

std::vector<Derived> chancesOfHavingSeen(const content::Content& all, const content::ShopDef& shop,
                                         content::Ref<content::ItemDef> item,
                                         std::span<const int> visits, int firstWave, int lastWave,
                                         const std::function<script::Bindings(int)>& playerAt) {
    constexpr double negligible = 1e-9;
    ItemChances itemChances(all, shop, item);
    std::vector<Derived> chances;
    double missed = 1;
    std::size_t made = 0;
    for (int wave = firstWave; wave <= lastWave; ++wave) {
        for (; made < visits.size() && visits[made] <= wave; ++made) {
            const int visit = visits[made];
            missed *= missed > negligible ? 1 - itemChances.chanceAt(visit, playerAt(visit)) : 1;
        }
        const std::string here =
            itemChances.chanceAt(wave, playerAt(wave)) > 0
                ? chanceOfItem(shelvesAt(all, shop, wave), itemChances.offers(), item).working
                : "it is not offered.";
        chances.push_back(
            {1 - missed, "In a shop at this wave: " + here + "\nMissing it in the " +
                             countOf(made, "visit") + " so far: " + percent(missed) +
                             "\nThis is without rerolls, for a player who can use every item."});
    }
    return chances;
}

} // namespace playbench::forecast

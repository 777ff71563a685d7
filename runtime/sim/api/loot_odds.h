#pragma once

#include "runtime/content/content.h"

#include <vector>

namespace playbench::sim {

/// What one roll of a loot table comes to, exactly.
struct LootOdds {
    struct Entry {
        double chance = 0;
        /// On average over all rolls, and what those sell for.
        double copies = 0;
        double value = 0;
    };

    std::vector<Entry> entries;
    double chanceOfNothing = 1;
    double gold = 0;
    double itemValue = 0;
};

LootOdds lootOddsOf(const content::Content& all, const content::LootTableDef& table);

} // namespace playbench::sim

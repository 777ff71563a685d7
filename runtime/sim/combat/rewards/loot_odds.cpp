#include "runtime/sim/api/loot_odds.h"

#include "runtime/sim/api/content_rules.h"

namespace playbench::sim {

LootOdds lootOddsOf(const content::Content& all, const content::LootTableDef& table) {
    const auto middle = [](int least, int most) { return (least + std::max(least, most)) / 2.0; };
    LootOdds odds = {.entries = {}, .gold = middle(table.goldMin, table.goldMax)};
    for (const double chance : dropChances(table)) {
        const content::EntryDef& entry = table.entries[odds.entries.size()];
        const double copies = chance * middle(entry.minCount, entry.maxCount);
        odds.entries.push_back({chance, copies, copies * all[entry.item].sellPrice});
        odds.chanceOfNothing = chance > 0 ? 1 - table.dropChance : odds.chanceOfNothing;
        odds.itemValue += odds.entries.back().value;
    }
    return odds;
}

} // namespace playbench::sim

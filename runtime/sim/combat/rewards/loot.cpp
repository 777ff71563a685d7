#include "runtime/sim/combat/rewards/loot.h"

namespace playbench::sim {

Loot rollLoot(const content::LootTableDef& table, RandomStream& random) {
    const auto between = [&](int least, int most) {
        return least + random.below(std::max(most - least, 0) + 1);
    };
    Loot loot{between(table.goldMin, table.goldMax), table.xp};
    const int picked =
        random.chance(table.dropChance)
            ? random.weighted(table.entries, [](const auto& entry) { return entry.weight; })
            : -1;
    if (picked >= 0) {
        loot.item = table.entries[picked].item;
        loot.count = between(table.entries[picked].minCount, table.entries[picked].maxCount);
    }
    return loot;
}

} // namespace playbench::sim

#include "runtime/sim/combat/rewards/loot.h"

#include "runtime/sim/rules/items/pickups.h"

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

std::vector<double> dropChances(const content::LootTableDef& table) {
    double total = 0;
    for (const content::EntryDef& entry : table.entries) {
        total += entry.weight;
    }
    std::vector<double> chances;
    chances.reserve(table.entries.size());
    for (const content::EntryDef& entry : table.entries) {
        chances.push_back(total > 0 ? table.dropChance * entry.weight / total : 0);
    }
    return chances;
}

void dropRolledLoot(World& world, const Loot& loot, Vec2 position, Row earner) {
    dropGold(world, spotBeside(world, position, {6, 4}), loot.gold, earner);
    dropXp(world, spotBeside(world, position, {0, -8}), loot.xp, earner);
    drop(world, {.kind = PickupKind::Item,
                 .position = position,
                 .amount = static_cast<double>(loot.count),
                 .item = loot.item});
}

} // namespace playbench::sim

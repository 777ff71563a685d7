#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

struct Loot {
    int gold = 0;
    double xp = 0;
    /// Empty if no entry drops.
    Ref<content::ItemDef> item = {};
    int count = 0;
};

Loot rollLoot(const content::LootTableDef& table, RandomStream& random);

/// The chance, in one roll, of each of the table's entries.
std::vector<double> dropChances(const content::LootTableDef& table);

/// Puts it on the ground.
void dropRolledLoot(World& world, const Loot& loot, Vec2 position, Row earner);

} // namespace playbench::sim

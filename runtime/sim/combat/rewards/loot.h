#pragma once

#include "runtime/base/random.h"
#include "runtime/sim/api/source.h"

namespace playbench::sim {

struct Loot {
    int gold = 0;
    double xp = 0;
    /// Empty if no entry drops.
    Ref<content::ItemDef> item = {};
    int count = 0;
};

Loot rollLoot(const content::LootTableDef& table, RandomStream& random);

} // namespace playbench::sim

#include "runtime/sim/core/holdings.h"

#include "runtime/base/local_memory.h"
#include "runtime/sim/core/actor_snapshots.h"
#include "runtime/sim/core/granted_weapons.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/core/triggers.h"

#include <algorithm>

namespace playbench::sim {
namespace {

/// 0 is no limit.
int slotsFor(const World& world, Row row, SourceKind kind) {
    if (playerOf(world, row) == nullptr) {
        return 0;
    }
    const content::LevelUpsDef& rules = world.rules().levelUps;
    if (kind == SourceKind::Weapon) {
        return rules.weaponSlots;
    }
    return kind == SourceKind::Upgrade ? rules.upgradeSlots : 0;
}

bool hasSlotFor(const World& world, Row row, Source source) {
    const int slots = slotsFor(world, row, source.kind);
    const auto takesSlot = [&](Source one) {
        return one.kind == source.kind && !isWeaponCard(world, one);
    };
    return slots == 0 || !takesSlot(source) ||
           std::ranges::count_if(findKit(world, row)->holdings, takesSlot, &Holding::source) <
               slots;
}

Holding* findIn(std::vector<Holding>& holdings, Source source) {
    const auto held = std::ranges::find(holdings, source, &Holding::source);
    return held == holdings.end() ? nullptr : &*held;
}

void takeOn(World& world, Row row, Source source, int levels, bool raisesGain) {
    const int added = addLevels(world, row, source, levels, raisesGain);
    if (source.kind == SourceKind::Weapon) {
        adoptGrantedLevels(world, row, source, levels - added);
    } else if (source.kind == SourceKind::Item && added > 0 &&
               !isEquipment(world[Ref<content::ItemDef>{source.slot}])) {
        grantWeapon(world, row, {source.slot}, added);
    }
    refreshStats(world, row, HealthChange::KeepAmount);
}

} // namespace

int levelOf(const World& world, Row row, Source source) {
    const Kit* kit = findKit(world, row);
    if (kit == nullptr) {
        return 0;
    }
    const auto held = std::ranges::find(kit->holdings, source, &Holding::source);
    return held == kit->holdings.end() ? 0 : held->level;
}

int maxLevelOf(const World& world, Source source) {
    return visitSource(*world.content, source, [](const auto& def) {
        if constexpr (requires { def.maxLevel; }) {
            return def.maxLevel;
        } else if constexpr (requires { def.maxCount; }) {
            return def.maxCount;
        } else if constexpr (requires { def.maxStacks; }) {
            return def.maxStacks;
        } else {
            return 1;
        }
    });
}

int slotsInUse(const World& world, Row row) {
    return static_cast<int>(
        std::ranges::count_if(findKit(world, row)->holdings, [](const Holding& held) {
            return held.source.kind == SourceKind::Item && held.level > (held.isWorn ? 1 : 0);
        }));
}

bool hasFreeSlot(const World& world, Row row) {
    const int slots = world.rules().player.inventorySlots;
    return slots == 0 || playerOf(world, row) == nullptr || slotsInUse(world, row) < slots;
}

bool canGain(const World& world, Row row, Source source) {
    const auto isInBag = [&](const Holding& held) {
        return held.source == source && held.level > (held.isWorn ? 1 : 0);
    };
    if (source.kind == SourceKind::Item && !hasFreeSlot(world, row) &&
        std::ranges::none_of(findKit(world, row)->holdings, isInBag)) {
        return false;
    }
    if (const int level = levelOf(world, row, source); level > 0) {
        return level < maxLevelOf(world, source);
    }
    return hasSlotFor(world, row, source);
}

Holding* findHolding(World& world, Row row, Source source) {
    if (levelOf(world, row, source) == 0) {
        return nullptr;
    }
    return &*std::ranges::find(kitOf(world, row).holdings, source, &Holding::source);
}

Source presentFormOf(const World& world, Row row, Ref<content::WeaponDef> weapon) {
    const auto& recipes = world.content->poolOf(world.rules().evolutions.recipes);
    LocalMemory memory;
    std::pmr::vector<Ref<content::WeaponDef>> forms({weapon}, &memory);
    for (std::size_t next = 0; next < forms.size(); ++next) {
        if (const Source form{SourceKind::Weapon, forms[next].slot};
            levelOf(world, row, form) > 0) {
            return form;
        }
        for (const auto recipe : recipes) {
            if (world[recipe].weapon == forms[next] &&
                std::ranges::count(forms, world[recipe].result) == 0) {
                forms.push_back(world[recipe].result);
            }
        }
    }
    const auto suspended = std::ranges::find_if(
        forms, [&](auto form) { return isSuspended(world, row, {SourceKind::Weapon, form.slot}); });
    return {SourceKind::Weapon, suspended != forms.end() ? suspended->slot : weapon.slot};
}

void gain(World& world, Row row, Source source, int levels) {
    takeOn(world, row, source, levels, true);
}

void gainQuietly(World& world, Row row, Source source, int levels) {
    takeOn(world, row, source, levels, false);
}

void lose(World& world, Row row, Source source, int levels) {
    const Holding* held = levels > 0 ? findHolding(world, row, source) : nullptr;
    if (held == nullptr) {
        return;
    }
    if (source.kind == SourceKind::Item) {
        const content::ItemDef& item = world[Ref<content::ItemDef>{source.slot}];
        const int owed = levelsGrantedBy(item, *held);
        const int stillOwed = std::min(owed, std::max(0, held->level - levels));
        takeBackWeapon(world, row, {source.slot}, item, owed - stillOwed);
    } else if (source.kind == SourceKind::Weapon) {
        forgetWithheld(world, row, source);
    }
    removeLevels(world, row, source, levels);
    if (source.kind == SourceKind::Item) {
        grantWithheld(world, row);
    }
    refreshStats(world, row, HealthChange::KeepAmount);
}

int addLevels(World& world, Row row, Source source, int levels, bool raisesGain) {
    if (levels <= 0 || !canGain(world, row, source)) {
        return 0;
    }
    Kit& kit = kitOf(world, row);
    Holding* suspended = findIn(kit.suspended, source);
    Holding* held = findIn(kit.holdings, source);
    if (held == nullptr) {
        world.scratch.spareHoldings.lend(kit.holdings);
        held =
            &kit.holdings.emplace_back(Holding{.source = source, .level = 0, .since = world.tick});
        if (suspended != nullptr) {
            held->since = suspended->since;
            held->until = suspended->until;
            held->recentHits.swap(suspended->recentHits);
        }
    }
    const int added = std::min(levels, maxLevelOf(world, source) - held->level);
    const int reachedBefore = std::max(held->level, suspended != nullptr ? suspended->level : 0);
    held->level += added;
    if (raisesGain) {
        raiseGain(world, row, *held, reachedBefore + 1);
    }
    world.scratch.holdingsChanged |= world.actors.identity[row].player >= 0;
    return added;
}

void removeLevels(World& world, Row row, Source source, int levels) {
    if (Holding* held = findHolding(world, row, source)) {
        held->level -= levels;
        std::erase_if(kitOf(world, row).holdings,
                      [](const Holding& one) { return one.level <= 0; });
        world.scratch.holdingsChanged |= world.actors.identity[row].player >= 0;
    }
}

void suspendLevels(World& world, Row row, Source source, int levels) {
    Holding* held = levels > 0 ? findHolding(world, row, source) : nullptr;
    if (held == nullptr) {
        return;
    }
    std::vector<Holding>& all = kitOf(world, row).suspended;
    Holding* suspended = findIn(all, source);
    suspended = suspended != nullptr ? suspended : &all.emplace_back(Holding{.source = source});
    suspended->level = std::max(suspended->level, held->level);
    if (levels >= held->level) {
        suspended->since = held->since;
        suspended->until = held->until;
        suspended->recentHits.swap(held->recentHits);
    }
    removeLevels(world, row, source, levels);
}

bool isSuspended(const World& world, Row row, Source source) {
    const Kit* kit = findKit(world, row);
    return kit != nullptr && std::ranges::count(kit->suspended, source, &Holding::source) != 0;
}

void forgetSuspended(World& world, Row row, Source source) {
    std::erase_if(kitOf(world, row).suspended,
                  [&](const Holding& one) { return one.source == source; });
}

bool meetsPrerequisites(const World& world, Row row, Source source) {
    return visitSource(*world.content, source, [&](const auto& def) {
        if constexpr (requires { def.prerequisites; }) {
            return std::ranges::all_of(def.prerequisites, [&](auto other) {
                return levelOf(world, row, {source.kind, other.slot}) > 0;
            });
        } else {
            return true;
        }
    });
}

bool hasTag(const World& world, ActorRef actor, const std::string& tag) {
    bool found = false;
    forEachPower(world, actor, [&](const Power& power) {
        found = found || std::ranges::find(*power.tags, tag) != power.tags->end();
    });
    return found;
}

bool isGear(const World& world, Source source) {
    return source.kind == SourceKind::Item &&
           isEquipment(world[Ref<content::ItemDef>{source.slot}]);
}

int gearValue(const World& world, Row body) {
    double value = 0;
    for (const Holding& held : findKit(world, body)->holdings) {
        value += isGear(world, held.source)
                     ? world[Ref<content::ItemDef>{held.source.slot}].price * held.level
                     : 0;
    }
    return wholePart(std::min(value, 1e9));
}

} // namespace playbench::sim

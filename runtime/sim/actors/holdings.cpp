#include "runtime/sim/actors/holdings.h"

#include "runtime/base/local_memory.h"
#include "runtime/sim/actors/stats.h"
#include "runtime/sim/scripts/triggers.h"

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
    const int slots = slotsFor(world, row, source.kind);
    const auto sameKind = [&](const Holding& held) { return held.source.kind == source.kind; };
    return slots == 0 || std::ranges::count_if(findKit(world, row)->holdings, sameKind) < slots;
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
    return {SourceKind::Weapon, weapon.slot};
}

void gain(World& world, Row row, Source source, int levels) {
    for (int step = 0; step < levels && canGain(world, row, source); ++step) {
        if (Holding* held = findHolding(world, row, source)) {
            ++held->level;
        } else {
            std::vector<Holding>& holdings = kitOf(world, row).holdings;
            world.scratch.spareHoldings.lend(holdings);
            holdings.push_back({.source = source, .since = world.tick});
        }
        raiseOwn(world, TriggerEvent::Gain, {row}, source);
        world.scratch.holdingsChanged |= world.actors.identity[row].player >= 0;
        if (source.kind == SourceKind::Item) {
            if (const content::ItemDef& item = world[Ref<content::ItemDef>{source.slot}];
                item.weapon && !isEquipment(item)) {
                gain(world, row, presentFormOf(world, row, *item.weapon));
            }
        }
    }
    refreshStats(world, row, HealthChange::KeepAmount);
}

void lose(World& world, Row row, Source source, int levels) {
    if (Holding* held = findHolding(world, row, source)) {
        held->level -= levels;
        const auto weapon = held->isWorn && held->level <= 0
                                ? world[Ref<content::ItemDef>{source.slot}].weapon
                                : std::nullopt;
        std::erase_if(kitOf(world, row).holdings,
                      [](const Holding& one) { return one.level <= 0; });
        if (weapon) {
            lose(world, row, presentFormOf(world, row, *weapon), 1);
        }
        world.scratch.holdingsChanged |= world.actors.identity[row].player >= 0;
        refreshStats(world, row, HealthChange::KeepAmount);
    }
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

bool hasTag(const World& world, Row row, const std::string& tag) {
    bool found = false;
    forEachPower(world, row, [&](const Power& power) {
        found = found || std::ranges::find(*power.tags, tag) != power.tags->end();
    });
    return found;
}

} // namespace playbench::sim

#include "runtime/sim/combat/rewards/drops.h"

#include "runtime/sim/combat/rewards/growth.h"
#include "runtime/sim/space/placement.h"

#include <algorithm>

namespace playbench::sim {

void drop(World& world, const Pickup& pickup) {
    if (pickup.amount <= 0) {
        return;
    }
    const auto isAlike = [&](const Pickup& other) {
        return other.kind == pickup.kind && other.item == pickup.item &&
               other.wasHeld == pickup.wasHeld;
    };
    // At the limit the newest of its kind grows instead, so nothing of value is lost.
    const auto newest =
        world.pickups.size() < limits::pickups
            ? world.pickups.rend()
            : std::ranges::find_if(world.pickups.rbegin(), world.pickups.rend(), isAlike);
    if (newest != world.pickups.rend()) {
        newest->amount = std::min(newest->amount + pickup.amount, 1e9);
    } else {
        world.pickups.push_back(pickup);
        world.pickups.back().position = openSpot(world, pickup.position);
    }
}

void dropXp(World& world, Vec2 position, double amount, Row earner) {
    if (world.rules().pickups.xpOrbs) {
        drop(world, {PickupKind::Xp, spotBeside(world, position, {-6, 4}), amount});
    } else {
        giveXp(world, earner, amount);
    }
}

void dropGold(World& world, Vec2 position, int amount, Row earner) {
    if (world.rules().pickups.goldOrbs) {
        drop(world, {PickupKind::Gold, position, static_cast<double>(amount)});
    } else {
        giveGold(world, earner, amount);
    }
}

void dropRolledLoot(World& world, const Loot& loot, Vec2 position, Row earner) {
    dropGold(world, spotBeside(world, position, {6, 4}), loot.gold, earner);
    dropXp(world, spotBeside(world, position, {0, -8}), loot.xp, earner);
    drop(world, {.kind = PickupKind::Item,
                 .position = position,
                 .amount = static_cast<double>(loot.count),
                 .item = loot.item});
}

void dropLoot(World& world, Row enemy, Row earner) {
    const content::EnemyDef& def = world[world.actors.identity[enemy].enemy];
    const content::PickupsDef& rules = world.rules().pickups;
    const Vec2 position = world.actors.position(enemy);
    RandomStream& random = world.random.drops;
    if (random.chance(def.goldChance)) {
        const int gold = def.goldMin + random.below(std::max(def.goldMax - def.goldMin, 0) + 1);
        dropGold(world, position, gold, earner);
    }
    if (random.chance(def.healthOrbChance.value_or(rules.healthOrbChance))) {
        drop(world, {PickupKind::Health, position, rules.healthOrbAmount});
    }
    if (def.loot) {
        dropRolledLoot(world, rollLoot(world[*def.loot], random), position, earner);
    }
    const content::EvolutionsDef& evolutions = world.rules().evolutions;
    if (evolutions.delivery == content::Delivery::Chest && random.chance(def.chestChance)) {
        drop(world, {PickupKind::Chest, position, static_cast<double>(evolutions.chestGold)});
    }
}

void drawInAllPickups(World& world, int player) {
    const Walls& walls = world.map.walls;
    const int region =
        walls.regionAt(world.actors.position(rowOf(world, world.players[player].body)));
    drawIn(world, player, [&](Vec2 orb) { return walls.regionAt(orb) == region; });
}

} // namespace playbench::sim

#include "runtime/sim/rules/items/pickups.h"

#include "runtime/base/limits.h"
#include "runtime/base/local_memory.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/combat/rewards/growth.h"
#include "runtime/sim/combat/rewards/loot.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/core/triggers.h"
#include "runtime/sim/rules/items/evolutions.h"
#include "runtime/sim/rules/items/inventory.h"
#include "runtime/sim/space/player_paths.h"

#include <algorithm>

namespace playbench::sim {
namespace {

void take(World& world, Pickup& pickup, Row body) {
    const auto recipe = pickup.kind == PickupKind::Chest ? readyRecipe(world, pickup.drawnTo)
                                                         : Ref<content::EvolutionDef>();
    if (recipe) {
        evolve(world, pickup.drawnTo, recipe);
    } else if (pickup.kind == PickupKind::Health) {
        heal(world, body, pickup.amount);
    } else if (pickup.kind == PickupKind::Xp) {
        giveXp(world, body, pickup.amount);
    } else {
        giveGold(world, body, wholePart(pickup.amount));
    }
    emitEvent(world, EventKind::Pickup, body, pickup.amount);
    raise(world, TriggerEvent::Pickup, {body, nobody, pickup.amount});
    pickup.amount = 0;
}

void fly(World& world, Pickup& pickup) {
    const Row body = livingBody(world, world.players[pickup.drawnTo]);
    if (body == nobody) {
        pickup.drawnTo = -1;
        pickup.speed = 0;
        return;
    }
    const content::PickupsDef& rules = world.rules().pickups;
    const Vec2 target = world.actors.position(body);
    pickup.speed = static_cast<float>(
        std::min(pickup.speed + rules.acceleration * secondsPerTick, rules.speed));
    pickup.position += capped(target - pickup.position, pickup.speed * secondsPerTick);
    if (length(target - pickup.position) <= rules.takeRadius) {
        take(world, pickup, body);
    }
}

/// Items lie still, and are taken on touch, as far as they fit.
void takeItemsAt(World& world, Row body, Vec2 spot, double reach) {
    LocalMemory memory;
    std::pmr::vector<Ref<content::ItemDef>> picked(&memory);
    for (Pickup& pickup : world.pickups) {
        if (pickup.kind != PickupKind::Item || length(pickup.position - spot) > reach ||
            world.map.walls.separates(spot, pickup.position)) {
            continue;
        }
        if (const int taken =
                addToInventory(world, body, pickup.item, wholePart(pickup.amount), pickup.wasHeld);
            taken > 0) {
            pickup.amount -= taken;
            if (world.rules().pickups.equips) {
                picked.push_back(pickup.item);
            }
            emitEvent(world, EventKind::Pickup, body, taken);
            if (!pickup.wasHeld) {
                raise(world, TriggerEvent::Pickup,
                      {.self = body, .amount = static_cast<double>(taken), .item = pickup.item});
            }
        }
    }
    // Afterwards, because what is taken off may drop.
    for (const auto item : picked) {
        equip(world, body, item);
    }
}

/// Starts the flight of the orbs whose position passes the test.
template <class Test>
void drawIn(World& world, int player, Test test) {
    for (Pickup& pickup : world.pickups) {
        if (pickup.drawnTo < 0 && pickup.kind != PickupKind::Item && test(pickup.position)) {
            pickup.drawnTo = player;
        }
    }
}

void gather(World& world, Row body) {
    const double takeRadius = world.rules().pickups.takeRadius;
    const double range = std::max(statOf(world, body, EngineStat::PickupRange), takeRadius);
    const double reach = takeRadius + world.actors.radius[body];
    forEachSpotVisited(world, body, static_cast<float>(std::min(range, reach)), [&](Vec2 spot) {
        drawIn(world, world.actors.identity[body].player, [&](Vec2 orb) {
            return lengthSquared(orb - spot) <= range * range &&
                   !world.map.walls.separates(spot, orb);
        });
        takeItemsAt(world, body, spot, reach);
    });
}

} // namespace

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

double averageGold(const content::EnemyDef& enemy) {
    return enemy.goldChance * (enemy.goldMin + std::max(enemy.goldMin, enemy.goldMax)) / 2;
}

void drawInAllPickups(World& world, int player) {
    const Walls& walls = world.map.walls;
    const int region =
        walls.regionAt(world.actors.position(rowOf(world, world.players[player].body)));
    drawIn(world, player, [&](Vec2 orb) { return walls.regionAt(orb) == region; });
}

void movePickups(World& world) {
    for (const Player& player : world.players) {
        if (const Row body = livingBody(world, player); body != nobody) {
            gather(world, body);
        }
    }
    for (Pickup& pickup : world.pickups) {
        if (pickup.drawnTo >= 0) {
            fly(world, pickup);
        }
    }
    std::erase_if(world.pickups, [](const Pickup& pickup) { return pickup.amount <= 0; });
}

} // namespace playbench::sim

#include "runtime/sim/rules/items/pickups.h"

#include "runtime/base/limits.h"
#include "runtime/base/local_memory.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/combat/rewards/drops.h"
#include "runtime/sim/combat/rewards/growth.h"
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

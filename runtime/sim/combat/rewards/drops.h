#pragma once

#include "runtime/sim/combat/rewards/loot.h"
#include "runtime/sim/core/state/world.h"

/// Putting rewards on the ground. Picking them up is in rules/items/pickups.h.

namespace playbench::sim {

void drop(World& world, const Pickup& pickup);

/// As an orb, or at once to `earner`, as the mode says.
void dropXp(World& world, Vec2 position, double amount, Row earner);

void dropGold(World& world, Vec2 position, int amount, Row earner);

/// Puts it on the ground.
void dropRolledLoot(World& world, const Loot& loot, Vec2 position, Row earner);

/// Rolls a dead enemy's gold, health orb, loot table and chest.
void dropLoot(World& world, Row enemy, Row earner);

/// Starts the flight of the orbs whose position passes the test.
template <class Test>
void drawIn(World& world, int player, Test test) {
    for (Pickup& pickup : world.pickups) {
        if (pickup.drawnTo < 0 && pickup.kind != PickupKind::Item && test(pickup.position)) {
            pickup.drawnTo = player;
        }
    }
}

/// All the orbs that the player could walk to.
void drawInAllPickups(World& world, int player);

} // namespace playbench::sim

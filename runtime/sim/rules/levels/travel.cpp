#include "runtime/sim/rules/levels/travel.h"

#include "runtime/sim/combat/damage.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/core/triggers.h"
#include "runtime/sim/rules/items/shop.h"
#include "runtime/sim/rules/levels/entities.h"
#include "runtime/sim/rules/levels/floors.h"
#include "runtime/sim/rules/levels/rooms.h"
#include "runtime/sim/rules/levels/structures.h"
#include "runtime/sim/rules/waves/waves.h"
#include "runtime/sim/space/placement.h"
#include "runtime/sim/space/search.h"

#include <array>

namespace playbench::sim {

namespace {

/// Whether a player was about to take it: it is in flight, or within their range.
bool isWithinReach(const World& world, const Pickup& pickup) {
    const Row body = nearestPlayer(world, pickup.position);
    return pickup.drawnTo >= 0 ||
           (body != nobody &&
            length(world.actors.position(body) - pickup.position) <=
                statOf(world, body, EngineStat::PickupRange) &&
            !world.map.walls.separates(world.actors.position(body), pickup.position));
}

/// They wait in a level. Nobody comes back to a floor, so there those at hand are kept to be taken
/// along, such as what a boss dropped on the exit.
void leavePickups(World& world) {
    std::erase_if(world.pickups, [&](const Pickup& pickup) {
        if (world.here()) {
            Pickup& left = world.level.left.emplace_back(LeftPickup{world.here(), pickup}).pickup;
            left.drawnTo = -1;
            left.speed = 0;
        }
        return world.here() || !isWithinReach(world, pickup);
    });
}

void leaveLevel(World& world) {
    world.level.spent = spentForGood(world);
    world.level.visits.clear();
    for (Row row = 0; row < world.actors.size(); ++row) {
        const Identity& who = world.actors.identity[row];
        if (who.isLasting && world.actors.isAlive(row) && world.here()) {
            world.level.leftEnemies.push_back({world.here(), who.enemy, world.actors.position(row),
                                               who.healthFactor, who.scaleFactor});
        }
        who.isWall ? dismiss(world, row) : vanish(world, row);
    }
    world.scratch.holdingsChanged = true;
    world.scratch.paths = {};
    leavePickups(world);
    world.projectiles.clear();
    world.swings.clear();
    world.hazards.clear();
}

void arrive(World& world, Player& player, const LevelTransition& transition) {
    player.room = -1;
    player.roomsEntered.clear();
    const Row body = livingBody(world, player);
    if (body == nobody) {
        return;
    }
    player.facing = transition.facing;
    player.dashEndsAt = 0;
    world.actors.place(body, world.level.start);
    followRooms(world, body);
    refreshStats(world, body, HealthChange::KeepAmount);
    if (transition.to) {
        raiseOwn(world, TriggerEvent::Gain, {body}, {SourceKind::Level, transition.to.slot});
    }
    raise(world, TriggerEvent::Arrive, {body});
}

} // namespace

void beginTransition(World& world, const content::ExitDef& exit) {
    constexpr std::array<Vec2, 4> facings = {{{0, 1}, {0, -1}, {-1, 0}, {1, 0}}};
    if (world.level.transition.isUnderway()) {
        return;
    }
    if (!exit.level && world.level.floor >= std::ssize(world.rules().floors)) {
        world.outcome = Outcome::Victory;
        return;
    }
    if (const content::FloorDef* floor = presentFloor(world); floor != nullptr && floor->shop) {
        openShop(world, *floor->shop);
    }
    const int ticks = ticksOrNone(world.rules().story.fadeTime);
    world.level.transition = {
        exit.level.value_or(Ref<content::LevelDef>()), world.scratch.spareNames.take(),
        facings.at(static_cast<std::size_t>(exit.facing)), world.tick + ticks, !exit.level};
    world.level.transition.spawn = exit.spawn;
    for (const Player& player : world.players) {
        if (const Row body = livingBody(world, player); body != nobody) {
            makeInvulnerable(world, body, 2 * ticks);
        }
    }
}

void travel(World& world) {
    if (!world.level.transition.isUnderway() || world.tick < world.level.transition.endsAt) {
        return;
    }
    const LevelTransition transition = std::exchange(world.level.transition, {});
    leaveLevel(world);
    world.level.record = transition.to;
    world.level.isOnFloor = false;
    world.wave.number = 1;
    if (transition.isToNextFloor) {
        enterFloor(world, world.level.floor + 1);
    }
    world.level.arrivedAt = world.tick;
    updateMap(world);
    world.level.start = openSpot(world, startOfLevel(world, transition.spawn));
    emitEvent(world, EventKind::Arrive);
    for (Player& player : world.players) {
        arrive(world, player, transition);
    }
    bringDefendersAlong(world);
    for (Pickup& pickup : world.pickups) {
        pickup.position = world.level.start;
    }
    world.scratch.grid.invalidate();
    recallPickups(world);
    populateLevel(world);
    beginWave(world);
}

void recallPickups(World& world) {
    std::erase_if(world.level.left, [&](const LeftPickup& left) {
        if (left.level == world.here()) {
            world.pickups.push_back(left.pickup);
            world.pickups.back().position = openSpot(world, left.pickup.position);
        }
        return left.level == world.here();
    });
}

} // namespace playbench::sim

#include "runtime/sim/levels/travel.h"

#include "runtime/sim/actors/stats.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/floors/floors.h"
#include "runtime/sim/levels/placed.h"
#include "runtime/sim/scripts/triggers.h"
#include "runtime/sim/shop/shop.h"
#include "runtime/sim/waves/waves.h"

#include <array>

namespace playbench::sim {

namespace {

void leaveLevel(World& world) {
    world.level.spent = spentForGood(world);
    world.level.visits.clear();
    for (Row row = 0; row < world.actors.size(); ++row) {
        vanish(world, row);
    }
    for (const Handle fixture : world.fixtures) {
        dismiss(world, rowOf(world, fixture));
    }
    world.scratch.holdingsChanged = true;
    for (Pickup pickup : std::exchange(world.pickups, {})) {
        pickup.drawnTo = -1;
        pickup.speed = 0;
        if (world.here()) {
            world.level.left.push_back({world.here(), pickup});
        }
    }
    world.projectiles.clear();
    world.swings.clear();
    world.hazards.clear();
}

} // namespace

void beginJourney(World& world, const content::ExitDef& exit) {
    constexpr std::array<Vec2, 4> facings = {{{0, 1}, {0, -1}, {-1, 0}, {1, 0}}};
    if (world.level.journey.isUnderway()) {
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
    world.level.journey = {
        exit.level.value_or(Ref<content::LevelDef>()), world.scratch.spareNames.take(),
        facings.at(static_cast<std::size_t>(exit.facing)), world.tick + ticks, !exit.level};
    world.level.journey.spawn = exit.spawn;
    for (const Player& player : world.players) {
        if (const Row body = livingBody(world, player); body != nobody) {
            makeInvulnerable(world, body, 2 * ticks);
        }
    }
}

void travel(World& world) {
    if (!world.level.journey.isUnderway() || world.tick < world.level.journey.endsAt) {
        return;
    }
    const Journey journey = std::exchange(world.level.journey, {});
    leaveLevel(world);
    world.level.record = journey.to;
    world.level.isOnFloor = false;
    world.wave.number = 1;
    if (journey.isToNextFloor) {
        enterFloor(world, world.level.floor + 1);
    }
    world.level.arrivedAt = world.tick;
    world.updateStage();
    world.level.start = openSpot(world, startOfLevel(world, journey.spawn));
    emitEvent(world, EventKind::Arrive);
    for (Player& player : world.players) {
        if (const Row body = livingBody(world, player); body != nobody) {
            player.facing = journey.facing;
            player.dashEndsAt = 0;
            world.actors.place(body, world.level.start);
            refreshStats(world, body, HealthChange::KeepAmount);
            if (journey.to) {
                raiseOwn(world, TriggerEvent::Gain, {body}, {SourceKind::Level, journey.to.slot});
            }
            raise(world, TriggerEvent::Arrive, {body});
        }
    }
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

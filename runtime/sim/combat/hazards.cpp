#include "runtime/sim/combat/hazards.h"

#include "runtime/base/limits.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/core/actor_snapshots.h"
#include "runtime/sim/core/workload.h"
#include "runtime/sim/core/world_context.h"
#include "runtime/sim/space/placement.h"
#include "runtime/sim/space/player_paths.h"
#include "runtime/sim/space/search.h"

#include <algorithm>

namespace playbench::sim {
namespace {

void drift(const World& world, Hazard& hazard) {
    const Vec2 wanted = hazard.position + hazard.velocity * secondsPerTick;
    const Walls& walls = world.map.walls;
    const Vec2 inside = insideLevel(world, wanted);
    const auto moveTo = [&](Vec2 spot) {
        const bool isOpen =
            !walls.isSolid(walls.cellOf(spot)) && !walls.separates(hazard.position, spot);
        hazard.position = isOpen ? spot : hazard.position;
    };
    moveTo({inside.x, hazard.position.y});
    moveTo({hazard.position.x, inside.y});
    hazard.velocity.x *= hazard.position.x == wanted.x ? 1.0F : -1.0F;
    hazard.velocity.y *= hazard.position.y == wanted.y ? 1.0F : -1.0F;
}

/// Whether a player who is outside the hazard now has been through it in this tick.
bool hasRunThrough(const World& world, Row body, const Hazard& hazard) {
    const auto reach = static_cast<float>(world[hazard.type].radius) + world.actors.radius[body];
    bool wasInside = false;
    bool isInside = false;
    forEachSpotVisited(world, body, world.actors.radius[body], [&](Vec2 spot) {
        isInside = lengthSquared(spot - hazard.position) <= reach * reach &&
                   !world.map.walls.separates(hazard.position, spot);
        wasInside = wasInside || isInside;
    });
    return wasInside && !isInside;
}

void hurtThoseInside(World& world, const Hazard& hazard) {
    const content::HazardDef& def = world[hazard.type];
    const double damage = def.damage(WorldContext(world, {}));
    const auto hurt = [&](Row row) {
        const double share = world.actors.team[row] == Team::Players ? def.playerShare : 1;
        strike(world, row,
               {.cause = Cause::Hazard,
                .attacker = rowOf(world, hazard.owner),
                .amount = damage * share,
                .origin = hazard.position,
                .hazard = hazard.type,
                .snapshot = hazard.snapshot});
    };
    std::ranges::for_each(
        opponentsTouching(world, hazard.team, hazard.position, static_cast<float>(def.radius)),
        hurt);
    for (const Player& player : world.players) {
        if (const Row body = livingBody(world, player);
            body != nobody && hazard.team != Team::Players && hasRunThrough(world, body, hazard)) {
            hurt(body);
        }
    }
}

} // namespace

Hazard* placeHazard(World& world, Ref<content::HazardDef> type, Vec2 position, ActorRef owner) {
    if (world.hazards.size() >= limits::hazards) {
        reportLimit(world);
        return nullptr;
    }
    RandomStream& random = world.random.hazards;
    const Vec2 direction = directionOfTurns(static_cast<float>(random.unit()));
    const auto speed =
        static_cast<float>(random.between(world[type].driftMin, world[type].driftMax));
    world.hazards.push_back({type, position, direction * speed, world.tick, handleOf(world, owner),
                             teamOf(world, owner), false, snapshotOf(world, owner)});
    return &world.hazards.back();
}

void placeWaveHazards(World& world, int count) {
    const content::WavesDef& rules = world.rules().waves;
    const auto& pool = world.content->poolOf(rules.hazards);
    RandomStream& random = world.random.hazards;
    for (; count > 0; --count) {
        const int picked = random.weighted(pool, [&](auto hazard) { return world[hazard].weight; });
        if (picked < 0) {
            return;
        }
        const Vec2 centre = somePlayerPosition(world, random);
        const Vec2 spot =
            spotInRing(world, random, centre, rules.hazardDistanceMin, rules.hazardDistanceMax);
        placeHazard(world, pool[picked], spot, {});
    }
}

void removeWaveHazards(World& world) {
    std::erase_if(world.hazards, [&](const Hazard& hazard) {
        return !hazard.isPlaced && world[hazard.type].duration <= 0;
    });
}

void updateHazards(World& world) {
    for (Hazard& hazard : world.hazards) {
        drift(world, hazard);
        const int age = world.tick - hazard.since;
        if (age > 0 && age % ticksFor(world[hazard.type].interval) == 0) {
            hurtThoseInside(world, hazard);
        }
    }
    std::erase_if(world.hazards, [&](const Hazard& hazard) {
        const double duration = world[hazard.type].duration;
        return !hazard.isPlaced && duration > 0 && world.tick - hazard.since >= ticksFor(duration);
    });
}

} // namespace playbench::sim

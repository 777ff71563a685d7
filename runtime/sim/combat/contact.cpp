#include "runtime/sim/combat/contact.h"

#include "runtime/sim/combat/damage.h"
#include "runtime/sim/combat/statuses.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/space/player_paths.h"
#include "runtime/sim/space/search.h"
#include "runtime/sim/space/targets.h"

#include <algorithm>

namespace playbench::sim {

namespace {

void hurtByTouch(World& world, Row enemy, Row victim) {
    const content::EnemyDef& def = world[world.actors.identity[enemy].enemy];
    world.actors.identity[enemy].wakeRange = 0;
    if (!isStunned(world, enemy) && std::ranges::none_of(def.moves, &content::MoveDef::melee)) {
        strike(world, victim,
               {Cause::Contact, enemy, statOf(world, enemy, EngineStat::ContactDamage),
                world.actors.position(enemy)});
    }
}

/// A wall or a defender is never invulnerable, so each enemy keeps to its attack cooldown.
void damageStructure(World& world, Row structure) {
    constexpr float slack = 2;
    Columns& actors = world.actors;
    const PlacedEntity* wall = wallOf(world, structure);
    for (Row row = 0; row < actors.size(); ++row) {
        const Vec2 here = actors.position(row);
        const Vec2 spot = wall != nullptr ? wall->area.nearestTo(here) : actors.position(structure);
        const float reach = actors.radius[row] + actors.radius[structure] + slack;
        Identity& identity = actors.identity[row];
        if (lengthSquared(spot - here) <= reach * reach && identity.enemy && actors.isAlive(row) &&
            world.tick >= identity.contactReadyAt && actors.isAlive(structure) &&
            !isStunned(world, row) && reaches(world, here, structure)) {
            identity.contactReadyAt =
                world.tick + attackTicks(world, {row}, world[identity.enemy].attackCooldown);
            hurtByTouch(world, row, structure);
        }
    }
}

void touchEnemiesAt(World& world, Row body, Vec2 spot) {
    for (const Row enemy : opponentsNear(world, Team::Players, spot, world.actors.radius[body])) {
        if (reaches(world, spot, enemy)) {
            hurtByTouch(world, enemy, body);
        }
    }
}

} // namespace

void dealContact(World& world) {
    const Columns& actors = world.actors;
    forEachTarget(world, [&](Row target) {
        if (actors.identity[target].player < 0) {
            damageStructure(world, target);
        } else if (canBeHurt(world, target)) {
            forEachSpotVisited(world, target, actors.radius[target],
                               [&](Vec2 spot) { touchEnemiesAt(world, target, spot); });
        }
    });
}

} // namespace playbench::sim

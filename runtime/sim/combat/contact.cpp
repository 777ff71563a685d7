#include "runtime/sim/combat/contact.h"

#include "runtime/sim/actors/stats.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/combat/statuses.h"
#include "runtime/sim/defense/targets.h"

#include <algorithm>

namespace playbench::sim {

namespace {

void hurtByTouch(World& world, Row enemy, Row victim) {
    const content::EnemyDef& def = world[world.actors.identity[enemy].enemy];
    if (!isStunned(world, enemy) && std::ranges::none_of(def.moves, &content::MoveDef::melee)) {
        strike(world, victim,
               {Cause::Contact, enemy, statOf(world, enemy, EngineStat::ContactDamage),
                world.actors.position(enemy)});
    }
}

/// A wall or a defender is never invulnerable, so each enemy keeps to its attack cooldown.
void gnawAt(World& world, Row fixture) {
    constexpr float slack = 2;
    const Columns& actors = world.actors;
    for (Row row = 0; row < actors.size(); ++row) {
        const Identity& identity = actors.identity[row];
        if (identity.enemy && actors.isAlive(row) &&
            (world.tick - identity.since) % ticksFor(world[identity.enemy].attackCooldown) == 0 &&
            length(wayTo(world, row, fixture)) <=
                actors.radius[row] + actors.radius[fixture] + slack) {
            hurtByTouch(world, row, fixture);
        }
    }
}

} // namespace

void dealContact(World& world) {
    const Columns& actors = world.actors;
    forEachTarget(world, [&](Row target) {
        if (actors.identity[target].player < 0) {
            gnawAt(world, target);
        } else if (canBeHurt(world, target)) {
            for (const Row enemy : opponentsTouching(world, Team::Players, actors.position(target),
                                                     actors.radius[target])) {
                hurtByTouch(world, enemy, target);
            }
        }
    });
}

} // namespace playbench::sim

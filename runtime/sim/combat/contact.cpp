#include "runtime/sim/combat/contact.h"

#include "runtime/sim/actors/stats.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/combat/statuses.h"

namespace playbench::sim {

void dealContact(World& world) {
    const Columns& actors = world.actors;
    for (const Player& player : world.players) {
        const Row body = livingBody(world, player);
        if (body == nobody || !canBeHurt(world, body)) {
            continue;
        }
        for (const Row enemy :
             opponentsTouching(world, Team::Players, actors.position(body), actors.radius[body])) {
            const double damage = statOf(world, enemy, EngineStat::ContactDamage);
            if (!isStunned(world, enemy)) {
                strike(world, body, {Cause::Contact, enemy, damage, actors.position(enemy)});
            }
        }
    }
}

} // namespace playbench::sim

#include "runtime/sim/combat/contact.h"

#include "runtime/sim/actors/stats.h"
#include "runtime/sim/combat/damage.h"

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
            if (strike(world, body, {Cause::Contact, enemy, damage, actors.position(enemy)})) {
                makeInvulnerable(world, body, ticksOrNone(world.rules().player.hitInvulnerability));
            }
        }
    }
}

} // namespace playbench::sim

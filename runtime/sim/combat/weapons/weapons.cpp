#include "runtime/sim/combat/weapons/weapons.h"

#include "runtime/sim/combat/damage.h"
#include "runtime/sim/core/actor_snapshots.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/core/workload.h"
#include "runtime/sim/space/search.h"

namespace playbench::sim {

Wielded::Wielded(const World& world, Row holder, const Holding& held)
    : Wielded(world, {holder}, holder, {held.source.slot}, held.level) {
    isCarried = true;
}

Wielded::Wielded(const World& world, ActorRef user, Row from, Ref<content::WeaponDef> fired,
                 int atLevel)
    : owner(user.row), snapshot(user.snapshot), origin(from), weapon(fired), level(atLevel),
      context(world, {.self = user.row, .level = atLevel, .selfSnapshot = user.snapshot}) {}

DamageInfo hitOf(const World& world, const Wielded& wielded) {
    return {.attacker = wielded.owner,
            .amount = weaponDamage(world, wielded),
            .origin = world.actors.position(wielded.origin),
            .weapon = wielded.weapon,
            .snapshot = wielded.snapshot,
            .level = wielded.level};
}

Row findTarget(World& world, Team team, Vec2 from, double range, Row except) {
    if (!hasWorkLeft(world)) {
        return nobody;
    }
    world.scratch.work.searched +=
        team == Team::Enemies ? std::ssize(world.structures) : world.actors.size();
    return nearestOpponent(world, team, from, static_cast<float>(range), except);
}

Row findTarget(World& world, const Wielded& wielded, double range) {
    return findTarget(world, teamOf(world, wielded.actor()), world.actors.position(wielded.origin),
                      range, wielded.origin);
}

double weaponDamage(const World& world, const Wielded& wielded) {
    const Identity& holder = identityOf(world, wielded.actor());
    const double factor = holder.enemy ? world.rules().combat.enemyDamage(script::Bindings().set(
                                             script::Variable::Wave, holder.wave))
                                       : 1;
    return world[wielded.weapon].damage(wielded.context) * factor;
}

int cooldownTicks(const World& world, const Wielded& wielded) {
    return attackTicks(world, wielded.actor(), world[wielded.weapon].cooldown(wielded.context));
}

int countWithExtras(const World& world, const Wielded& wielded, const content::Formula& count) {
    const double extras = statOf(world, wielded.actor(), EngineStat::ExtraProjectiles);
    return wholePart(std::clamp(count(wielded.context) + extras, 0.0, count.highest));
}

bool fire(World& world, const Wielded& wielded) {
    const bool fired = std::visit([&](const auto& def) { return attack(world, wielded, def); },
                                  world[wielded.weapon].attack);
    if (fired) {
        emitEvent(world, EventKind::Fire, wielded.owner != nobody ? wielded.owner : wielded.origin)
            .weapon = wielded.weapon;
    }
    return fired;
}

bool attacksByHand(const World& world, Row row) {
    return std::ranges::any_of(findKit(world, row)->holdings, [&](const Holding& held) {
        return held.source.kind == SourceKind::Weapon &&
               world[Ref<content::WeaponDef>{held.source.slot}].manual;
    });
}

void fireWeapons(World& world) {
    fireWeaponsOf(world, Team::Nobody);
}

void fireWeaponsOf(World& world, Team team) {
    // Attacks only queue triggers, so no kit or holding comes or goes during these loops.
    for (Kit& kit : world.kits) {
        const Row owner = rowOf(world, kit.owner);
        if ((team != Team::Nobody && world.actors.team[owner] != team) ||
            world.actors.identity[owner].isWaiting()) {
            continue;
        }
        const Player* player = playerOf(world, owner);
        for (Holding& held : kit.holdings) {
            if (held.source.kind != SourceKind::Weapon || world.tick < held.until ||
                !world.actors.isAlive(owner) || world.tick < kit.stunnedUntil) {
                continue;
            }
            const Wielded wielded(world, owner, held);
            const content::WeaponDef& weapon = world[wielded.weapon];
            const bool waits =
                weapon.manual && player != nullptr && !player->input.attack && !held.isDrawn;
            if (!waits && weapon.condition(wielded.context) && fire(world, wielded)) {
                held.until = world.tick + cooldownTicks(world, wielded);
            }
        }
    }
}

} // namespace playbench::sim

#include "runtime/sim/weapons/weapons.h"

#include "runtime/sim/actors/stats.h"

namespace playbench::sim {

Wielded::Wielded(const World& world, Row holder, const Holding& held)
    : owner(holder), weapon{held.source.slot}, context(world, {holder, nobody, 0, held.level}) {}

double weaponDamage(const World& world, const Wielded& wielded) {
    const Identity& holder = world.actors.identity[wielded.owner];
    const double factor = holder.enemy ? world.rules().combat.enemyDamage(script::Bindings().set(
                                             script::Variable::Wave, holder.wave))
                                       : 1;
    return world[wielded.weapon].damage(wielded.context) * factor;
}

int cooldownTicks(const World& world, const Wielded& wielded) {
    const double speed = std::max(statOf(world, wielded.owner, EngineStat::AttackSpeed), 0.01);
    return ticksFor(world[wielded.weapon].cooldown(wielded.context) / speed);
}

int countWithExtras(const World& world, const Wielded& wielded, const content::Formula& count) {
    const double extras = statOf(world, wielded.owner, EngineStat::ExtraProjectiles);
    return wholePart(std::clamp(count(wielded.context) + extras, 0.0, count.highest));
}

bool fire(World& world, const Wielded& wielded) {
    const bool fired = std::visit([&](const auto& def) { return attack(world, wielded, def); },
                                  world[wielded.weapon].attack);
    if (fired) {
        emitEvent(world, EventKind::Fire, wielded.owner).weapon = wielded.weapon;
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
        if (team != Team::Nobody && world.actors.team[owner] != team) {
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

#include "runtime/sim/weapons/weapons.h"

#include "runtime/sim/actors/stats.h"

namespace playbench::sim {

Wielded::Wielded(const World& world, Row holder, const Holding& held)
    : owner(holder), weapon{held.source.slot}, context(world, {holder, nobody, 0, held.level}) {}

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

void fireWeapons(World& world) {
    // Attacks only queue triggers, so no kit or holding comes or goes during these loops.
    for (Kit& kit : world.kits) {
        const Row owner = rowOf(world, kit.owner);
        for (Holding& held : kit.holdings) {
            if (held.source.kind != SourceKind::Weapon || world.tick < held.until ||
                !world.actors.isAlive(owner) || world.tick < kit.stunnedUntil) {
                continue;
            }
            const Wielded wielded(world, owner, held);
            if (fire(world, wielded)) {
                held.until = world.tick + cooldownTicks(world, wielded);
            }
        }
    }
}

} // namespace playbench::sim

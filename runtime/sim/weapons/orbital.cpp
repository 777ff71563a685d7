#include "runtime/sim/actors/holdings.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/weapons/weapons.h"

#include <algorithm>

namespace playbench::sim {
namespace {

float fractionOf(double turns) {
    return static_cast<float>(turns - std::floor(turns));
}

} // namespace

Orbit orbitOf(const World& world, const Wielded& wielded, const content::OrbitalDef& def) {
    const int period = ticksFor(def.pulsePeriod);
    const float swell = sineOfTurns(fractionOf(static_cast<double>(world.tick) / period));
    return {.centre = world.actors.position(wielded.owner),
            .distance = static_cast<float>(def.distance(wielded.context)),
            .bodyRadius = static_cast<float>(def.radius(wielded.context) * (1 + def.pulse * swell)),
            .turns = fractionOf(secondsFor(world.tick) * def.turnRate / fullTurn),
            .count = countWithExtras(world, wielded, def.count)};
}

bool attack(World& world, const Wielded& wielded, const content::OrbitalDef& def) {
    Holding* held = findHolding(world, wielded.owner, {SourceKind::Weapon, wielded.weapon.slot});
    if (held == nullptr) {
        return false;
    }
    std::vector<RecentHit>& recent = held->recentHits;
    world.scratch.spareHits.lend(recent);
    std::erase_if(recent, [&](const RecentHit& hit) { return hit.until <= world.tick; });
    const Orbit orbit = orbitOf(world, wielded, def);
    const Team team = world.actors.team[wielded.owner];
    for (int index = 0; index < orbit.count; ++index) {
        for (const Row row : opponentsTouching(world, team, orbit.body(index), orbit.bodyRadius)) {
            const Handle target = handleOf(world, row);
            if (std::ranges::find(recent, target, &RecentHit::target) != recent.end()) {
                continue;
            }
            const double damage = weaponDamage(world, wielded);
            if (strike(world, row,
                       {Cause::Weapon, wielded.owner, damage, orbit.centre, wielded.weapon})) {
                recent.push_back({target, world.tick + cooldownTicks(world, wielded)});
            }
        }
    }
    // The bodies are always out; the cooldown is kept for each target instead.
    return false;
}

} // namespace playbench::sim

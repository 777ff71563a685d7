#include "runtime/sim/combat/damage.h"
#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/core/actor_snapshots.h"
#include "runtime/sim/core/workload.h"
#include "runtime/sim/space/search.h"
#include "runtime/sim/space/targets.h"

#include <algorithm>

namespace playbench::sim {
namespace {

float fractionOf(double turns) {
    return static_cast<float>(turns - std::floor(turns));
}

/// A weapon that is fired once has no bodies that stay, so they make one whole turn at once.
bool circleOnce(World& world, const Wielded& wielded, const Orbit& orbit) {
    const DamageInfo hit = hitOf(world, wielded);
    const float outside = orbit.distance + orbit.bodyRadius;
    emitEvent(world, EventKind::Burst, wielded.origin, outside).weapon = wielded.weapon;
    for (const Row row :
         opponentsTouching(world, teamOf(world, wielded.actor()), orbit.centre, outside)) {
        if (length(wayTo(world, wielded.origin, row)) + world.actors.radius[row] >=
            orbit.distance - orbit.bodyRadius) {
            strike(world, row, hit);
        }
    }
    return true;
}

/// Hits what a body touches, and adds those to the sorted `recent`.
void hitWithBody(World& world, const Wielded& wielded, const Orbit& orbit, Vec2 body,
                 std::vector<RecentHit>& recent) {
    // What finding or sorting one entry of `recent` costs, in actors searched.
    constexpr int workOfOrdering = 32;
    const std::ptrdiff_t known = std::ssize(recent);
    for (const Row row :
         opponentsNear(world, world.actors.team[wielded.owner], body, orbit.bodyRadius)) {
        world.scratch.work.searched += workOfOrdering;
        const Handle target = handleOf(world, row);
        if (!std::ranges::binary_search(recent.begin(), recent.begin() + known, target, {},
                                        &RecentHit::target) &&
            reaches(world, orbit.centre, row) && strike(world, row, hitOf(world, wielded))) {
            recent.push_back({target, world.tick + cooldownTicks(world, wielded)});
        }
    }
    if (std::ssize(recent) != known) {
        world.scratch.work.searched += workOfOrdering * std::ssize(recent);
        std::ranges::sort(recent, {}, &RecentHit::target);
    }
}

} // namespace

Orbit orbitOf(const World& world, const Wielded& wielded, const content::OrbitalDef& def) {
    const int period = ticksFor(def.pulsePeriod);
    const float swell = sineOfTurns(fractionOf(static_cast<double>(world.tick) / period));
    return {.weapon = wielded.weapon,
            .centre = world.actors.position(wielded.origin),
            .distance = static_cast<float>(def.distance(wielded.context)),
            .bodyRadius = static_cast<float>(def.radius(wielded.context) * (1 + def.pulse * swell)),
            .turns = fractionOf(secondsFor(world.tick) * def.turnRate / fullTurn),
            .count = countWithExtras(world, wielded, def.count)};
}

bool attack(World& world, const Wielded& wielded, const content::OrbitalDef& def) {
    constexpr float mostSteps = 32;
    Orbit orbit = orbitOf(world, wielded, def);
    if (!wielded.isCarried) {
        return orbit.count > 0 && circleOnce(world, wielded, orbit);
    }
    std::vector<RecentHit>& recent =
        findHolding(world, wielded.owner, {SourceKind::Weapon, wielded.weapon.slot})->recentHits;
    world.scratch.spareHits.lend(recent);
    std::erase_if(recent, [&](const RecentHit& hit) { return hit.until <= world.tick; });
    // Fast bodies are also tried at spots on their way since the last tick.
    const float angle = static_cast<float>(def.turnRate) * secondsPerTick;
    const float steps = std::clamp(
        std::ceil(std::fabs(angle) * orbit.distance / (2 * orbit.bodyRadius + 1)), 1.0F, mostSteps);
    for (int step = 0; step < static_cast<int>(steps); ++step) {
        for (int index = 0; index < orbit.count && hasWorkLeft(world); ++index) {
            hitWithBody(world, wielded, orbit, orbit.body(index), recent);
        }
        orbit.turns -= angle / fullTurn / steps;
    }
    // The bodies are always out; the cooldown is kept for each target instead.
    return false;
}

} // namespace playbench::sim

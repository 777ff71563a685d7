#include "runtime/sim/api/questions/inspection.h"
#include "runtime/sim/combat/statuses.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/tick/world_access.h"

#include <algorithm>

namespace playbench::sim {
namespace {

Activity presentActivity(const World& world, Row row) {
    const Kit* kit = findKit(world, row);
    const auto isIn = [&](ChargePhase phase) {
        return kit != nullptr && (kit->attack.phase == phase || kit->charge.phase == phase);
    };
    if (isStunned(world, row)) {
        return Activity::Stunned;
    }
    if (world.actors.identity[row].isWaiting()) {
        return Activity::Asleep;
    }
    // An attack and a charge can overlap. The one that is further along counts.
    if (isIn(ChargePhase::Recovering)) {
        return Activity::Recovering;
    }
    if (isIn(ChargePhase::Charging)) {
        return Activity::Charging;
    }
    if (isIn(ChargePhase::Warning)) {
        return Activity::Warning;
    }
    if (world.actors.approach[row] <= 0) {
        return world.actors.approach[row] < 0 ? Activity::BackingOff : Activity::Holding;
    }
    return world.actors.identity[row].lane >= 0 ? Activity::Marching : Activity::Chasing;
}

} // namespace

ActorDetails inspectActor(const Simulation& simulation, Row row) {
    const World& world = worldOf(simulation);
    ActorDetails details{presentActivity(world, row), world.actors.identity[row].wave};
    if (const Kit* kit = findKit(world, row)) {
        for (const Holding& held : kit->holdings) {
            details.holdings.push_back({{held.source, held.level, held.isWorn},
                                        std::max(held.until, world.tick) - world.tick});
        }
    }
    return details;
}

ShotDetails inspectShot(const Simulation& simulation, std::size_t shot) {
    const Projectile& projectile = worldOf(simulation).projectiles.at(shot);
    return {projectile.damage, projectile.hitsLeft, projectile.ticksLeft};
}

DirectorState inspectDirector(const Simulation& simulation) {
    return worldOf(simulation).director;
}

} // namespace playbench::sim

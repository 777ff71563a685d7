#include "runtime/sim/brains/behaviors.h"

#include "runtime/sim/brains/attacks.h"
#include "runtime/sim/brains/pathing.h"
#include "runtime/sim/brains/steering.h"
#include "runtime/sim/space/search.h"
#include "runtime/sim/space/targets.h"

namespace playbench::sim {

namespace {

bool staysAsleep(World& world, Row row) {
    Columns& actors = world.actors;
    float& range = actors.identity[row].wakeRange;
    if (range > 0 &&
        (actors.health[row] < actors.maxHealth[row] ||
         nearestOpponent(world, Team::Enemies, actors.position(row), range) != nobody)) {
        range = 0;
    }
    return range > 0;
}

/// A warning waits for the stun to end, so that no attack comes without one.
bool waitsOutStun(const World& world, Kit& kit) {
    const bool isStunned = world.tick < kit.stunnedUntil;
    for (ChargeState* state : {&kit.charge, &kit.attack}) {
        state->until += isStunned && state->phase == ChargePhase::Warning ? 1 : 0;
    }
    return isStunned;
}

} // namespace

void behave(World& world, Row row, Row /*target*/, const content::ChaseDef& /*def*/) {
    world.actors.approach[row] = 1;
}

void moveEnemies(World& world) {
    rememberPositions(world);
    // Most games have one target, and then nobody has to look for the nearest.
    int targets = 0;
    Row only = nobody;
    forEachTarget(world, [&](Row target) { only = ++targets == 1 ? target : nobody; });
    // An enemy without a kit is a plain chaser, whose approach never changes.
    for (Kit& kit : world.kits) {
        const Row row = rowOf(world, kit.owner);
        const Ref<content::EnemyDef> enemy = world.actors.identity[row].enemy;
        const Row target = !enemy ? nobody
                                  : (world.actors.isAlive(only)
                                         ? only
                                         : nearestTarget(world, world.actors.position(row)));
        if (staysAsleep(world, row) || waitsOutStun(world, kit) ||
            (target != nobody && followAttacks(world, row, target))) {
            world.actors.approach[row] = 0;
        } else if (target != nobody) {
            std::visit([&](const auto& def) { behave(world, row, target, def); },
                       world[enemy].behavior);
        }
    }
    if (world.rules().combat.separation > 0) {
        separate(world);
    }
    steer(world);
    stopAtWalls(world);
    stopAtDefendedWalls(world);
    world.scratch.grid.invalidate();
}

} // namespace playbench::sim

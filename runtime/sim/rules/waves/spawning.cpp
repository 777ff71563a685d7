#include "runtime/sim/rules/waves/spawning.h"

#include "runtime/base/limits.h"
#include "runtime/sim/core/actor_snapshots.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/core/triggers.h"
#include "runtime/sim/core/workload.h"
#include "runtime/sim/rules/waves/waves.h"

#include <algorithm>

namespace playbench::sim {
namespace {

bool hasIntervalTrigger(const World& world, Row row) {
    bool found = false;
    forEachPower(world, row, [&](const Power& power) {
        found = found || std::ranges::count(*power.triggers, TriggerEvent::Interval,
                                            &content::TriggerDef::on) > 0;
    });
    return found;
}

} // namespace

int admitSpawns(World& world, int wanted) {
    const int most = hasWaves(world) ? currentWave(world).maxAlive : limits::livingEnemies;
    const int fitting = std::clamp(most - world.livingEnemies, 0, wanted);
    world.wave.skipped += wanted - fitting;
    return fitting;
}

Row spawnEnemy(World& world, const Spawn& spawn) {
    if (world.livingEnemies >= limits::livingEnemies) {
        reportLimit(world);
        return nobody;
    }
    const Row row = addActor(world, Team::Enemies, world.map.walls.nearestOpen(spawn.position));
    ++world.livingEnemies;
    ++world.wave.spawned;

    Identity& identity = world.actors.identity[row];
    identity.enemy = spawn.enemy;
    identity.elite = spawn.elite;
    identity.wakeRange =
        static_cast<float>(spawn.detectionRange.value_or(world[spawn.enemy].detectionRange));
    identity.healthFactor = spawn.healthFactor;
    identity.scaleFactor = spawn.scaleFactor;
    identity.isLasting = spawn.isLasting;
    RandomStream& random = world.random.variation;
    identity.speedRoll = static_cast<float>(random.between(-1, 1));
    identity.rateRoll = static_cast<float>(random.between(-1, 1));
    identity.amplitudeRoll = static_cast<float>(random.between(-1, 1));
    world.actors.wobblePhase[row] = static_cast<float>(random.unit());

    refreshStats(world, row, HealthChange::KeepShare);
    raiseArrival(world, row);
    equipEnemy(world, row);
    fillHealth(world, row);
    emitEvent(world, EventKind::Spawn, row);
    return row;
}

void equipEnemy(World& world, Row row) {
    Columns& actors = world.actors;
    const Identity& identity = actors.identity[row];
    const content::EnemyDef& def = world[identity.enemy];
    actors.approach[row] = identity.wakeRange > 0 ? 0 : 1;
    actors.wobbleStep[row] = static_cast<float>(def.wobble.rate) * (1 + identity.rateRoll / 3) *
                             secondsPerTick / fullTurn;
    actors.wobbleAmplitude[row] =
        static_cast<float>(def.wobble.amplitude) * (1 + identity.amplitudeRoll / 3);
    if (!std::holds_alternative<content::ChaseDef>(def.behavior) || !def.moves.empty() ||
        identity.wakeRange > 0 || hasIntervalTrigger(world, row)) {
        kitOf(world, row);
    }
    for (const auto weapon : def.weapons) {
        if (const Source source{SourceKind::Weapon, weapon.slot};
            levelOf(world, row, source) == 0) {
            gain(world, row, source);
        }
    }
}

} // namespace playbench::sim

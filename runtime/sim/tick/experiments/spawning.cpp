#include "runtime/sim/api/wave_table.h"
#include "runtime/sim/core/triggers.h"
#include "runtime/sim/rules/waves/waves.h"
#include "runtime/sim/tick/experiments/sandbox_run.h"

namespace playbench::sim {

std::optional<Crowding> Sandbox::playSpawning(const content::WaveDef& wave, int number, int trial,
                                              std::int64_t& workLeft) {
    constexpr int workOfATick = 40;
    World& world = run_->reset(number, trial);
    overrideWave(wave, number);
    if (!hasWaves(world)) {
        return std::nullopt;
    }
    const bool byTotal = goesByTotal(world.rules(), wave);
    world.wave.phase = WavePhase::Combat;
    raiseForPlayers(world, script::TriggerEvent::WaveStart);
    run_->runScripts();
    Crowding crowding;
    while (byTotal ? world.wave.came < wave.total : world.wave.elapsed < ticksFor(wave.duration)) {
        ++world.tick;
        const std::int64_t before = world.wave.spawned;
        spawnWave(world);
        int scripts = run_->runScripts();
        raiseIntervalTriggers(world);
        scripts += run_->runScripts();
        world.events.clear();
        workLeft -= workOfATick + std::ssize(world.kits) +
                    workOfASpawn * (world.wave.spawned - before + scripts);
        if (world.wave.skipped > 0 && !crowding.firstSkip) {
            crowding.firstSkip = secondsFor(world.wave.elapsed);
        }
        if (crowding.firstSkip && world.livingEnemies >= wave.maxAlive) {
            break;
        }
        ++world.wave.elapsed;
        if (workLeft < 0) {
            return std::nullopt;
        }
    }
    crowding.spawns = world.wave.came;
    return crowding;
}

} // namespace playbench::sim

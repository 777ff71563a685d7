#include "runtime/sim/tick/experiments/sandbox_run.h"

#include "runtime/base/limits.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/core/workload.h"
#include "runtime/sim/rules/waves/spawning.h"
#include "runtime/sim/tick/script_runner.h"

#include <array>

namespace playbench::sim {
namespace {

/// The first draws of the trials lie at even steps between 0 and 1, so a trigger with a chance of a
/// quarter runs in exactly a quarter of them. The stride spreads the first few trials evenly too.
const RandomStreams& streamsOfTrial(int trial) {
    static const auto all = [] {
        constexpr int stride = 79;
        std::array<RandomStreams, Sandbox::trials> streams;
        for (int index = 0; index < Sandbox::trials; ++index) {
            streams.at(index) = streamsFor(index + 1);
            RandomStream& scripts = streams.at(index).scripts;
            while (RandomStream(scripts).below(Sandbox::trials) !=
                   (Sandbox::trials / 2 + index * stride) % Sandbox::trials) {
                scripts.next();
            }
        }
        return streams;
    }();
    return all.at(trial % Sandbox::trials);
}

} // namespace

SandboxRun::SandboxRun(Simulation simulation) : simulation_(std::move(simulation)) {
    // So far below the next level that no experience reaches it.
    constexpr double xpDebt = -1e9;
    World& state = world();
    for (Row row = 0; row < state.actors.size(); ++row) {
        vanish(state, row);
    }
    state.scratch.pending.clear();
    removeDeadEnemies(state);
    state.hazards.clear();
    state.pickups.clear();
    state.offers.clear();
    state.wave = {.number = state.wave.number};
    state.players.front().xp = xpDebt;
    start_ = state;
}

World& SandboxRun::reset(int number, int trial) {
    World& state = world();
    settleHealth(state);
    resetWork(state);
    static_cast<State&>(state) = start_;
    state.random = streamsOfTrial(trial);
    state.wave.number = number;
    // The map stays the first floor's, but the rules are those of the floor that has this wave.
    const auto& floors = state.rules().floors;
    for (int floor = 0; state.level.isOnFloor && floor < std::ssize(floors); ++floor) {
        state.level.floor = floors[floor].firstWave <= number ? floor + 1 : state.level.floor;
    }
    state.events.clear();
    state.scratch.pending.clear();
    state.scratch.dead.clear();
    state.scratch.grid.invalidate();
    return state;
}

Row SandboxRun::spawn(const EnemyVariant& variant, Vec2 position) {
    const Row row = spawnEnemy(world(), {variant.enemy, position, variant.elite});
    world().actors.identity[row].speedRoll = 0;
    refreshStats(world(), row, HealthChange::KeepShare);
    return row;
}

int SandboxRun::runScripts(int allowance) {
    Scratch& scratch = world().scratch;
    const int queued = static_cast<int>(scratch.pending.size());
    const int alreadyUsed = limits::triggersPerTick - allowance;
    scratch.triggersRun = alreadyUsed;
    scratch.scriptSpawns = std::max(0, limits::scriptSpawnsPerTick - allowance);
    runTriggers(world());
    const int ran = queued + scratch.triggersRun - alreadyUsed;
    settleHealth(world());
    resetWork(world());
    scratch.grid.invalidate();
    return ran;
}

void SandboxRun::step() {
    world().outcome = Outcome::Playing;
    world().offers.clear();
    world().level.transition = {};
    world().events.clear();
    simulation_.step();
}

} // namespace playbench::sim

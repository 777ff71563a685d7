#include "runtime/forecast/rehearsal.h"

#include "runtime/base/limits.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/core/triggers.h"
#include "runtime/sim/core/workload.h"
#include "runtime/sim/rules/waves/spawning.h"
#include "runtime/sim/rules/waves/waves.h"
#include "runtime/sim/tick/start.h"

#include <array>

namespace playbench::forecast {
namespace {

/// The first draws of the takes lie at even steps between 0 and 1, so a trigger with a chance of a
/// quarter runs in exactly a quarter of them. Their order keeps any first few well spread too.
const sim::RandomStreams& streamsOfTake(int take) {
    static const auto all = [] {
        constexpr int stride = 79;
        std::array<sim::RandomStreams, Rehearsal::takes> streams;
        for (int index = 0; index < Rehearsal::takes; ++index) {
            streams.at(index) = sim::streamsFor(index + 1);
            RandomStream& scripts = streams.at(index).scripts;
            while (RandomStream(scripts).below(Rehearsal::takes) !=
                   (Rehearsal::takes / 2 + index * stride) % Rehearsal::takes) {
                scripts.next();
            }
        }
        return streams;
    }();
    return all.at(take % Rehearsal::takes);
}

} // namespace

Result<Rehearsal> Rehearsal::open(const content::ContentPtr& content, sim::RunSetup setup) {
    setup.isTrial = true;
    setup.isInvulnerable = true;
    auto simulation = sim::Simulation::start(content, setup);
    if (!simulation) {
        return simulation.error();
    }
    if (const auto& levels = simulation->world().rules().waves.levels;
        setup.level.empty() && !levels.empty() && !sim::hasWaves(simulation->world())) {
        setup.level = content->idOf(levels.front());
        return open(content, setup);
    }
    return Rehearsal(std::move(*simulation));
}

// Commands are the only way into a run that may be recorded or shown. This one is neither.
Rehearsal::Rehearsal(sim::Simulation simulation)
    : simulation_(std::move(simulation)), world_(&const_cast<sim::World&>(simulation_.world())) {
    // So far below the next level that no experience reaches it.
    constexpr double xpDebt = -1e9;
    sim::World& field = *world_;
    for (sim::Row row = 0; row < field.actors.size(); ++row) {
        sim::vanish(field, row);
    }
    field.scratch.pending.clear();
    sim::removeDeadEnemies(field);
    field.hazards.clear();
    field.pickups.clear();
    field.offers.clear();
    field.wave = {.number = field.wave.number};
    field.players.front().xp = xpDebt;
    start_ = field;
}

sim::World& Rehearsal::begin(int number, int take) {
    sim::World& field = *world_;
    sim::settleHealth(field);
    sim::resetWork(field);
    static_cast<sim::State&>(field) = start_;
    field.random = streamsOfTake(take);
    field.wave.number = number;
    // The ground stays that of the first floor, but the rules are those of the wave's own.
    const auto& floors = field.rules().floors;
    for (int floor = 0; field.level.isOnFloor && floor < std::ssize(floors); ++floor) {
        field.level.floor = floors[floor].firstWave <= number ? floor + 1 : field.level.floor;
    }
    field.events.clear();
    field.scratch.pending.clear();
    field.scratch.dead.clear();
    field.scratch.grid.invalidate();
    return field;
}

void Rehearsal::substitute(const content::WaveDef& wave, int number) {
    world_->madeWave = {world_->content->version(), number, wave};
}

sim::Row Rehearsal::spawn(const Specimen& specimen, Vec2 position) {
    const sim::Row row = sim::spawnEnemy(*world_, {specimen.enemy, position, specimen.elite});
    world_->actors.identity[row].speedRoll = 0;
    sim::refreshStats(*world_, row, sim::HealthChange::KeepShare);
    return row;
}

int Rehearsal::runScripts(int allowance) {
    sim::Scratch& scratch = world_->scratch;
    const int queued = static_cast<int>(scratch.pending.size());
    const int forfeit = limits::triggersPerTick - allowance;
    scratch.triggersRun = forfeit;
    scratch.scriptSpawns = std::max(0, limits::scriptSpawnsPerTick - allowance);
    sim::runTriggers(*world_);
    const int ran = queued + scratch.triggersRun - forfeit;
    sim::settleHealth(*world_);
    sim::resetWork(*world_);
    scratch.grid.invalidate();
    return ran;
}

void Rehearsal::step() {
    world_->outcome = sim::Outcome::Playing;
    world_->offers.clear();
    world_->level.transition = {};
    simulation_.step();
}

} // namespace playbench::forecast

#include "runtime/bots/bot_run.h"

#include "runtime/replay/snapshot.h"
#include "runtime/sim/world.h"

namespace playbench::bots {

Result<RunResult> playRun(const content::ContentPtr& content, const sim::RunSetup& setup,
                          Skill skill, int maxTicks) {
    auto simulation = sim::Simulation::start(content, setup);
    if (!simulation) {
        return simulation.error();
    }
    const sim::World& world = simulation->world();
    std::vector<Bot> bots;
    bots.reserve(world.players.size());
    for (int player = 0; player < std::ssize(world.players); ++player) {
        bots.emplace_back(skill, player, setup.seed);
    }
    std::int64_t enemyTicks = 0;
    while (world.outcome == sim::Outcome::Playing && world.tick < maxTicks) {
        for (Bot& bot : bots) {
            const auto command = bot.decide(world);
            if (const Status sent = command ? simulation->apply(*command) : Done{}; !sent) {
                return sent.error();
            }
        }
        const int before = world.tick;
        simulation->step();
        enemyTicks += world.tick > before ? world.livingEnemies : 0;
    }
    const sim::Player& first = world.players.front();
    return RunResult{.seed = setup.seed,
                     .outcome = world.outcome,
                     .character = first.character ? content->idOf(first.character) : "",
                     .wave = world.wave.number,
                     .floor = world.level.floor,
                     .ticks = world.tick,
                     .level = first.level,
                     .kills = first.kills,
                     .enemyTicks = enemyTicks,
                     .skippedSpawns = world.wave.skipped,
                     .stateHash = replay::stateHash(*simulation)};
}

} // namespace playbench::bots

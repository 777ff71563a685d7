#include "runtime/bots/bot_run.h"

#include "runtime/replay/playthrough.h"
#include "runtime/replay/snapshot.h"
#include "runtime/sim/world.h"

namespace playbench::bots {

namespace {

/// `run` is the simulation, or a playthrough of it.
template <class Run>
Result<RunResult> playOut(Run& run, const sim::Simulation& simulation, const sim::RunSetup& setup,
                          Skill skill, int maxTicks) {
    const sim::World& world = simulation.world();
    std::vector<Bot> bots;
    bots.reserve(world.players.size());
    for (int player = 0; player < std::ssize(world.players); ++player) {
        bots.emplace_back(skill, player, setup.seed);
    }
    std::int64_t enemyTicks = 0;
    while (world.outcome == sim::Outcome::Playing && world.tick < maxTicks) {
        for (Bot& bot : bots) {
            const auto command = bot.decide(world);
            if (const Status sent = command ? run.apply(*command) : Done{}; !sent) {
                return sent.error();
            }
        }
        const int before = world.tick;
        run.step();
        enemyTicks += world.tick > before ? world.livingEnemies : 0;
    }
    const sim::Player& first = world.players.front();
    return RunResult{.seed = setup.seed,
                     .outcome = world.outcome,
                     .character = first.character ? world.content->idOf(first.character) : "",
                     .wave = world.wave.number,
                     .floor = world.level.floor,
                     .ticks = world.tick,
                     .level = first.level,
                     .kills = first.kills,
                     .enemyTicks = enemyTicks,
                     .skippedSpawns = world.wave.skipped,
                     .stateHash = replay::stateHash(simulation)};
}

} // namespace

Result<RunResult> playRun(const content::ContentPtr& content, const sim::RunSetup& setup,
                          Skill skill, int maxTicks, replay::Recording* recording) {
    if (recording == nullptr) {
        auto simulation = sim::Simulation::start(content, setup);
        return simulation ? playOut(*simulation, *simulation, setup, skill, maxTicks)
                          : simulation.error();
    }
    auto run =
        replay::Playthrough::start(content, setup, replay::Playthrough::Memory::RecordingOnly);
    auto result = run ? playOut(*run, run->simulation(), setup, skill, maxTicks) : run.error();
    if (result) {
        run->seal();
        *recording = run->recording();
    }
    return result;
}

} // namespace playbench::bots

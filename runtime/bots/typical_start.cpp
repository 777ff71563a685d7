#include "runtime/bots/typical_start.h"

#include "runtime/bots/bot.h"
#include "runtime/sim/rules/items/head_start.h"

namespace playbench::bots {

Result<sim::HeadStart> typicalStart(const content::ContentPtr& content,
                                    const sim::RunSetup& setup) {
    auto simulation = sim::Simulation::start(content, {.seed = setup.seed,
                                                       .mode = setup.mode,
                                                       .characters = {setup.characters.at(0)},
                                                       .isInvulnerable = true,
                                                       .isTrial = true});
    if (!simulation) {
        return simulation.error();
    }
    // A person is waiting, so a very long or crowded game gives what the bot has by then.
    constexpr std::int64_t mostWork = 60'000'000;
    constexpr int workOfATick = 200;
    const sim::World& world = simulation->world();
    Bot bot(skills().front(), 0, setup.seed);
    for (std::int64_t work = 0; world.outcome == sim::Outcome::Playing && work < mostWork &&
                                ((setup.floor > 0 ? world.level.floor < setup.floor
                                                  : world.wave.number < setup.firstWave) ||
                                 !world.players[0].character);
         work += workOfATick + world.livingEnemies) {
        const auto command = bot.decide(world);
        if (const Status sent = command ? simulation->apply(*command) : Done{}; !sent) {
            return sent.error();
        }
        simulation->step();
    }
    return sim::headStartOf(world, 0);
}

} // namespace playbench::bots

#include "runtime/bots/typical_start.h"

#include "runtime/bots/bot.h"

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
    Bot bot(skills().front(), 0, setup.seed);
    replay::HeldInputs inputs = {};
    for (std::int64_t work = 0;
         simulation->outcome() == sim::Outcome::Playing && work < mostWork;) {
        const sim::RunTotals totals = sim::totalsOf(*simulation);
        if ((setup.floor > 0 ? totals.floor >= setup.floor : totals.wave >= setup.firstWave) &&
            simulation->frame().players.front().character) {
            break;
        }
        const auto action = bot.decide(*simulation);
        if (const Status sent = action ? replay::send(*action, *simulation, inputs) : Done{};
            !sent) {
            return sent.error();
        }
        simulation->step(inputs);
        work += workOfATick + sim::totalsOf(*simulation).livingEnemies;
    }
    return sim::headStartOf(*simulation, 0);
}

} // namespace playbench::bots

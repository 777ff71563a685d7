#include "runtime/bots/bot_run.h"

#include "runtime/replay/playthrough.h"
#include "runtime/replay/trace.h"
#include "runtime/sim/api/snapshot.h"

namespace playbench::bots {

namespace {

Error faultAt(const sim::World& world, const std::string& what) {
    return {"Seed " + std::to_string(world.seed) + ", tick " + std::to_string(world.tick) + ": " +
            what};
}

/// `run` is the simulation, or a playthrough of it.
template <class Run>
Result<RunResult> playOut(Run& run, const sim::Simulation& simulation, const Skill& skill,
                          int maxTicks, const std::atomic_bool* isCancelled,
                          replay::Trace* trace = nullptr) {
    constexpr int mostChoicesInATick = 100'000;
    const sim::World& world = simulation.world();
    const int checkEvery = skill.choosing == Choosing::Blindly ? ticksPerSecond : maxTicks;
    std::vector<Bot> bots;
    bots.reserve(world.players.size());
    for (int player = 0; player < std::ssize(world.players); ++player) {
        bots.emplace_back(skill, player, world.seed);
    }
    Tally tally;
    const auto observe = [&] {
        tally.noteEvents(world);
        if (trace != nullptr) {
            trace->observe(simulation);
        }
    };
    if (trace != nullptr) {
        trace->observe(simulation);
    }
    for (int choices = 0; world.outcome == sim::Outcome::Playing && world.tick < maxTicks &&
                          (isCancelled == nullptr || !*isCancelled);) {
        for (Bot& bot : bots) {
            if (const auto command = bot.decide(world)) {
                tally.noteCommand(world, *command);

                if constexpr (requires { run.clearEvents(); }) {
                    run.clearEvents();
                }
                if (const Status sent = run.apply(*command); !sent) {
                    return faultAt(world, sent.error().message);
                }
                observe();
            }
        }
        choices = world.offers.empty() ? 0 : choices + 1;
        if (choices > mostChoicesInATick) {
            return faultAt(world, "The bot has made 100,000 choices, and is still offered more.");
        }
        run.step();
        observe();
        if (const auto path = world.tick % checkEvery == 0 || world.outcome != sim::Outcome::Playing
                                  ? replay::firstNonFinite(simulation)
                                  : std::nullopt) {
            return faultAt(world, *path + " is no finite number.");
        }
    }
    return tally.finish(simulation);
}

} // namespace

Result<RunResult> playRun(const content::ContentPtr& content, const sim::RunSetup& setup,
                          const Skill& skill, int maxTicks, replay::Recording* recording,
                          const std::atomic_bool* isCancelled) {
    if (recording == nullptr) {
        auto simulation = sim::Simulation::start(content, setup);
        return simulation ? playOut(*simulation, *simulation, skill, maxTicks, isCancelled)
                          : simulation.error();
    }
    auto run =
        replay::Playthrough::start(content, setup, replay::Playthrough::Memory::RecordingOnly);
    if (!run) {
        return run.error();
    }
    auto result = playOut(*run, run->simulation(), skill, maxTicks, isCancelled);
    run->seal();
    *recording = run->recording();
    return result;
}

Result<TracedRun> traceRun(const content::ContentPtr& content, const sim::RunSetup& setup,
                           const Skill& skill, int maxTicks) {
    auto simulation = sim::Simulation::start(content, setup);
    replay::Trace trace;
    auto result = simulation ? playOut(*simulation, *simulation, skill, maxTicks, nullptr, &trace)
                             : simulation.error();
    if (!result) {
        return result.error();
    }
    return TracedRun{std::move(*result), trace.digest(*simulation)};
}

} // namespace playbench::bots

#include "runtime/bots/bot_run.h"

#include "runtime/base/hash.h"
#include "runtime/base/ticks.h"
#include "runtime/bots/bot.h"
#include "runtime/replay/playthrough.h"
#include "runtime/replay/trace.h"

namespace playbench::bots {
namespace {

/// A simulation that takes actions as a Playthrough does, and records nothing.
class PlainRun {
public:
    explicit PlainRun(sim::Simulation simulation) : simulation_(std::move(simulation)) {}

    const sim::Simulation& simulation() const { return simulation_; }
    Status apply(const replay::Action& action) {
        return replay::send(action, simulation_, inputs_);
    }
    void step() { simulation_.step(inputs_); }

private:
    sim::Simulation simulation_;
    replay::HeldInputs inputs_ = {};
};

/// A PlainRun that sums up its trace at every second, and at the end.
class TracingRun {
public:
    explicit TracingRun(sim::Simulation simulation) : run_(std::move(simulation)) {}

    const sim::Simulation& simulation() const { return run_.simulation(); }
    Status apply(const replay::Action& action) { return run_.apply(action); }

    void step() {
        const int before = simulation().tick();
        run_.step();
        trace_.add(*simulation().content(), events_.read(simulation()));
        if (simulation().tick() != before && simulation().tick() % ticksPerSecond == 0) {
            seconds_ = digest();
        }
    }

    std::uint64_t digest() const {
        std::uint64_t digest = seconds_;
        for (const std::uint64_t part : trace_.parts(simulation())) {
            digest = mixBits(digest + part);
        }
        return digest;
    }

private:
    PlainRun run_;
    sim::EventReader events_;
    replay::Trace trace_;
    std::uint64_t seconds_ = 0;
};

Error faultAt(const sim::Simulation& simulation, const std::string& what) {
    return {"Seed " + std::to_string(simulation.frame().seed) + ", tick " +
            std::to_string(simulation.tick()) + ": " + what};
}

std::vector<Bot> botsFor(const sim::Simulation& simulation, const Skill& skill) {
    std::vector<Bot> bots;
    bots.reserve(simulation.playerCount());
    for (int player = 0; player < simulation.playerCount(); ++player) {
        bots.emplace_back(skill, player, simulation.frame().seed);
    }
    return bots;
}

/// `run` is a PlainRun, a TracingRun or a Playthrough.
template <class Run>
Result<RunResult> playOut(Run& run, const Skill& skill, int maxTicks,
                          const std::atomic_bool* isCancelled) {
    constexpr int mostChoicesInATick = 100'000;
    const sim::Simulation& simulation = run.simulation();
    const int checkEvery = skill.choosing == Choosing::Blindly ? ticksPerSecond : maxTicks;
    std::vector<Bot> bots = botsFor(simulation, skill);
    Tally tally;
    sim::EventReader events;
    events.skip(simulation);
    for (int choices = 0; simulation.outcome() == sim::Outcome::Playing &&
                          simulation.tick() < maxTicks &&
                          (isCancelled == nullptr || !*isCancelled);) {
        for (Bot& bot : bots) {
            if (const auto action = bot.decide(simulation)) {
                if (const auto* choice =
                        std::get_if<sim::Choose>(std::get_if<sim::Command>(&*action))) {
                    tally.noteChoice(simulation, *choice);
                }
                if (const Status sent = run.apply(*action); !sent) {
                    return faultAt(simulation, sent.error().message);
                }
                tally.noteEvents(simulation, events.read(simulation));
            }
        }
        choices = simulation.offers().empty() ? 0 : choices + 1;
        if (choices > mostChoicesInATick) {
            return faultAt(simulation,
                           "The bot has made 100,000 choices, and is still offered more.");
        }
        run.step();
        tally.noteEvents(simulation, events.read(simulation));
        const bool isChecked =
            simulation.tick() % checkEvery == 0 || simulation.outcome() != sim::Outcome::Playing;
        if (const auto path = isChecked ? sim::firstNonFinite(simulation) : std::nullopt) {
            return faultAt(simulation, *path + " is no finite number.");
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
        if (!simulation) {
            return simulation.error();
        }
        PlainRun run(std::move(*simulation));
        return playOut(run, skill, maxTicks, isCancelled);
    }
    auto run =
        replay::Playthrough::start(content, setup, replay::Playthrough::Memory::RecordingOnly);
    if (!run) {
        return run.error();
    }
    auto result = playOut(*run, skill, maxTicks, isCancelled);
    run->seal();
    *recording = run->recording();
    return result;
}

Result<TracedRun> traceRun(const content::ContentPtr& content, const sim::RunSetup& setup,
                           const Skill& skill, int maxTicks) {
    auto simulation = sim::Simulation::start(content, setup);
    if (!simulation) {
        return simulation.error();
    }
    TracingRun run(std::move(*simulation));
    auto result = playOut(run, skill, maxTicks, nullptr);
    if (!result) {
        return result.error();
    }
    return TracedRun{std::move(*result), run.digest()};
}

} // namespace playbench::bots

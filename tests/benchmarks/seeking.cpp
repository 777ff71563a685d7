#include "runtime/base/ticks.h"
#include "runtime/bots/bot.h"
#include "runtime/replay/playthrough.h"
#include "runtime/save/recording_file.h"
#include "tests/benchmarks/timing.h"
#include "tests/support/projects.h"

#include <benchmark/benchmark.h>

namespace playbench::tests {

namespace {

/// Twenty minutes of the survivors sample's last wave, with a stick that moves at every tick.
replay::Playthrough longRun() {
    const Project project = with(survivors(), "wave_tables/main/waves/19/duration", "86400");
    auto run = must(replay::Playthrough::start(
        contentOf(project), {.characters = {"sentinel"}, .firstWave = 20, .isInvulnerable = true}));
    const sim::Simulation& simulation = run.simulation();
    bots::Bot bot(bots::skills().front(), 0, 1);
    RandomStream hand = RandomStream::derive(1, "hand");
    float turns = 0;
    while (simulation.tick() < 20 * 60 * ticksPerSecond) {
        turns += static_cast<float>(hand.below(201) - 100) / 4000;
        const sim::Stick stick = sim::Stick::of(directionOfTurns(turns));
        must(run.apply(simulation.offers().empty()
                           ? replay::Action(replay::SetInput{0, {stick, stick}})
                           : *bot.decide(simulation)));
        run.step();
    }
    run.seal();
    return run;
}

void seeking(benchmark::State& state) {
    constexpr double kibibyte = 1024;
    replay::Playthrough run = longRun();
    const Sandbox sandbox;
    const auto sizeOf = [&](const replay::Recording& recording) {
        must(save::writeRecording(sandbox.path("run.pbrec"), recording, survivors().assets()));
        return static_cast<double>(sandbox.read("run.pbrec").size()) / kibibyte;
    };
    replay::Recording bare;
    bare.content = run.recording().content;
    RandomStream random = RandomStream::derive(1, "seeking");
    double slowest = 0;
    while (state.KeepRunning()) {
        slowest = std::max(slowest, secondsOf([&] { run.seek(random.below(run.endTick())); }));
    }
    const double opening = secondsOf([&] { must(replay::Playthrough::open(run.recording())); });
    state.counters = {
        {"slowest_ms", slowest * 1000},
        {"open_s", opening},
        {"enemies", run.simulation().frame().livingEnemies},
        {"snapshots_MiB", static_cast<double>(run.snapshotBytes()) / limits::mebibyte},
        {"recording_KiB", sizeOf(run.recording()) - sizeOf(bare)}};
}
BENCHMARK(seeking)->Iterations(1000)->Unit(benchmark::kMillisecond);

} // namespace

} // namespace playbench::tests

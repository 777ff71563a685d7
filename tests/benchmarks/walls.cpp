#include "runtime/base/random.h"
#include "tests/support/levels.h"
#include "tests/support/run.h"

#include <benchmark/benchmark.h>

namespace playbench::tests {

namespace {

/// 10,000 walkers all over 128 x 128 cells, that many percent of which are walls, chase a player
/// who runs in a circle.
void hordeAmongWalls(benchmark::State& state) {
    constexpr int side = 128;
    constexpr int enemies = 10'000;
    RandomStream random{1};
    std::vector<std::string> plan(side, std::string(side, '.'));
    for (std::string& row : plan) {
        std::ranges::generate(row, [&] { return random.below(100) < state.range(0) ? '#' : '.'; });
    }
    Run run(playing(stillSurvivors(), drawnLevel(plan)));
    run.world().playersAreInvulnerable = true;
    for (int made = 0; made < enemies; ++made) {
        const int cell = random.below(side * side);
        run.spawn("walker", middleOf({cell % side, cell / side}) - run.position());
    }
    for (float turns = 0; state.KeepRunning(); turns += 1.0F / 300) {
        run.hold(directionOfTurns(turns));
        run.simulation().step();
    }
}

BENCHMARK(hordeAmongWalls)
    ->Name("walls")
    ->Arg(0)
    ->Arg(15)
    ->Iterations(600)
    ->Unit(benchmark::kMicrosecond);

} // namespace

} // namespace playbench::tests

#include "editor/balance/batch.h"
#include "runtime/base/ticks.h"
#include "tests/benchmarks/timing.h"
#include "tests/support/projects.h"

#include <benchmark/benchmark.h>

namespace playbench::tests {

namespace {

/// Whole runs of the survivors sample with the average bot, on one core and then on two.
void batches(benchmark::State& state) {
    const content::ContentPtr all = contentOf(survivors());
    std::array<double, 2> seconds{};
    double played = 0;
    while (state.KeepRunning()) {
        for (int jobs = 1; jobs <= 2; ++jobs) {
            seconds.at(jobs - 1) += secondsOf([&] {
                for (const bots::RunResult& run :
                     must(editor::playBatch(all, {.setup = {}, .runs = 60, .jobs = jobs})).runs) {
                    played += jobs == 1 ? secondsFor(run.ticks) : 0;
                }
            });
        }
    }
    state.counters = {{"times_real_time", played / seconds[0]},
                      {"two_cores", seconds[0] / seconds[1]}};
}
BENCHMARK(batches)->Iterations(3)->Unit(benchmark::kSecond);

} // namespace

} // namespace playbench::tests

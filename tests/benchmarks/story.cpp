#include "editor/story/story_check.h"
#include "tests/support/stories.h"

#include <benchmark/benchmark.h>

namespace playbench::tests {

namespace {

void checkLargeStory(benchmark::State& state) {
    const content::ContentPtr all = contentOf(largeStory(static_cast<int>(state.range(0))));
    while (state.KeepRunning()) {
        if (const auto findings = editor::story::checkStory(*all); !findings.empty()) {
            state.SkipWithError((std::to_string(findings.size()) +
                                 " findings: " + findings.front().place.key.name() + ": " +
                                 findings.front().message)
                                    .c_str());
        }
    }
}

/// A flag is never set, so the last quest cannot be completed and that has to be proven.
void checkBrokenStory(benchmark::State& state) {
    const std::string last = "q" + std::to_string(state.range(0) - 1);
    const content::ContentPtr all = contentOf(
        with(largeStory(static_cast<int>(state.range(0))),
             "dialogues/" + last + "/lines/2/choices/0/action", "\"start_quest:" + last + "\""));
    while (state.KeepRunning()) {
        const auto findings = editor::story::checkStory(*all);
        state.counters["findings"] = static_cast<double>(findings.size());
        state.counters["not_proven"] = static_cast<double>(std::ranges::count(
            findings, editor::story::notProvenCode, &editor::story::Finding::code));
    }
}

BENCHMARK(checkLargeStory)
    ->Name("story/clean")
    ->Arg(50)
    ->Arg(500)
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);
BENCHMARK(checkBrokenStory)
    ->Name("story/broken")
    ->Arg(500)
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

} // namespace

} // namespace playbench::tests

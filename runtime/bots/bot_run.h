#pragma once

#include "runtime/bots/bot.h"
#include "runtime/bots/tally.h"
#include "runtime/replay/recording.h"

#include <atomic>

namespace playbench::bots {

/// Plays with a bot for every player until the run ends, `maxTicks` have been played or it is
/// cancelled. It fails if the state has a number that is not finite, or offers never end.
Result<RunResult> playRun(const content::ContentPtr& content, const sim::RunSetup& setup,
                          const Skill& skill, int maxTicks, replay::Recording* recording = nullptr,
                          const std::atomic_bool* isCancelled = nullptr);

struct TracedRun {
    RunResult result;
    /// Its replay::Trace at every second and at the end, in one number.
    std::uint64_t trace = 0;
};

/// The same run, with its trace.
Result<TracedRun> traceRun(const content::ContentPtr& content, const sim::RunSetup& setup,
                           const Skill& skill, int maxTicks);

} // namespace playbench::bots

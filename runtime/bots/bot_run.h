#pragma once

#include "runtime/bots/bot.h"
#include "runtime/replay/recording.h"

namespace playbench::bots {

struct RunResult {
    std::uint64_t seed = 0;
    /// Still Playing if the run was cut off.
    sim::Outcome outcome = sim::Outcome::Playing;
    /// The first player's.
    std::string character;
    int wave = 0;
    /// 0 in a mode without floors.
    int floor = 0;
    int ticks = 0;
    int level = 0;
    int kills = 0;
    /// Living enemies, summed over the ticks.
    std::int64_t enemyTicks = 0;
    std::int64_t skippedSpawns = 0;
    std::uint64_t stateHash = 0;
};

/// Plays with a bot for every player until the run ends or `maxTicks` have been played.
Result<RunResult> playRun(const content::ContentPtr& content, const sim::RunSetup& setup,
                          Skill skill, int maxTicks, replay::Recording* recording = nullptr);

} // namespace playbench::bots

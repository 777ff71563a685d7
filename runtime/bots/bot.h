#pragma once

#include "runtime/base/random.h"
#include "runtime/bots/explorer.h"
#include "runtime/bots/skill.h"
#include "runtime/sim/core/state/state.h"

#include <optional>
#include <string_view>
#include <vector>

namespace playbench::bots {

/// Plays one player by sending the commands that a person would.
class Bot {
public:
    Bot(Skill skill, int player, std::uint64_t seed);

    /// What to send before the next step, if anything.
    std::optional<sim::Command> decide(const sim::World& world);

private:
    std::optional<sim::Command> blunder(const sim::World& world);
    Skill skill_;
    int player_;
    RandomStream random_;
    Explorer explorer_;
    int openedBagAt_ = -1;
};

} // namespace playbench::bots

#pragma once

#include "runtime/base/random.h"
#include "runtime/bots/explorer.h"
#include "runtime/sim/state.h"

#include <optional>
#include <string_view>
#include <vector>

namespace playbench::bots {

struct Skill {
    std::string_view name;
    /// Ticks between decisions about where to go. 0 never moves.
    int reactionTicks = 0;
};

/// The first is the default.
const std::vector<Skill>& skills();

Result<Skill> findSkill(std::string_view name);

/// Plays one player by sending the commands that a person would.
class Bot {
public:
    Bot(Skill skill, int player, std::uint64_t seed);

    /// What to send before the next step, if anything.
    std::optional<sim::Command> decide(const sim::World& world);

private:
    /// Takes anything that it can, at random.
    int answer(const sim::Offer& offer);
    Skill skill_;
    int player_;
    RandomStream random_;
    Explorer explorer_;
    int openedBagAt_ = -1;
};

} // namespace playbench::bots

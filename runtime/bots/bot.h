#pragma once

#include "runtime/base/random.h"
#include "runtime/bots/explorer.h"
#include "runtime/bots/skill.h"
#include "runtime/replay/recording.h"

#include <optional>
#include <string_view>
#include <vector>

namespace playbench::bots {

/// Plays one player by sending the commands that a person would.
class Bot {
public:
    Bot(Skill skill, int player, std::uint64_t seed);

    /// What to send before the next step, if anything.
    std::optional<replay::Action> decide(const sim::Simulation& simulation);

private:
    bool isDue(const sim::Simulation& simulation) const;
    int answer(const Seat& seat, const sim::Offer& offer);
    replay::Action move(const Seat& seat);
    replay::Action blunder(const Seat& seat);
    Skill skill_;
    int player_;
    RandomStream random_;
    Explorer explorer_;
    int openedBagAt_ = -1;
};

} // namespace playbench::bots

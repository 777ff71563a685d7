#pragma once

#include "runtime/bots/seat.h"

#include <map>
#include <tuple>

namespace playbench::bots {

/// Follows a story without knowing it. It opens what is closed, speaks to everyone again whenever
/// the story has moved, fights where a kill counts for a quest, and then takes the exit that it has
/// left alone the longest.
class Explorer {
public:
    struct Step {
        /// Empty if there is nothing to do but fight.
        std::optional<Vec2> waypoint = {};
        bool talks = false;
    };

    Step step(const Seat& seat);

    /// The option of a dialogue that it has tried the least.
    int answer(const sim::Offer& offer);

private:
    struct Goal {
        Vec2 spot;
        const sim::PlacedEntity* placed = nullptr;
    };

    std::optional<Goal> nearestTask(const Seat& seat, std::uint64_t story) const;
    std::optional<Goal> nextExit(const Seat& seat);
    bool isTask(const Seat& seat, const sim::PlacedEntity& placed, std::uint64_t story) const;

    sim::FlowField flow_;
    int mapRevision_ = 0;
    /// By entity: how the story stood when it was last dealt with.
    std::map<std::uint64_t, std::uint64_t> doneAt_;
    /// By exit: the tick at which it was last headed for.
    std::map<std::uint64_t, int> takenAt_;
    std::uint64_t exit_ = 0;
    Vec2 lastGoal_;
    /// By dialogue, line and choice.
    std::map<std::tuple<int, int, int>, int> tries_;
    /// The key of the NPC last spoken to.
    std::uint64_t speaker_ = 0;
};

} // namespace playbench::bots

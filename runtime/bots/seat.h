#pragma once

#include "runtime/sim/api/questions/run.h"

namespace playbench::bots {

/// A run as one player has it: the frame, and the simulation to put questions to. It is valid as
/// long as the frame is.
struct Seat {
    Seat(const sim::Simulation& run, int number)
        : simulation(run), frame(run.frame()), player(frame.players[number]), body(player.body) {}

    Vec2 position() const { return frame.bodies.position(body); }
    const sim::LevelMap& map() const { return *frame.level.map; }

    /// What a script of this player would see, for a record at that level.
    sim::RunContext context(int level = 1) const { return {simulation, {body, level}}; }

    const sim::Simulation& simulation;
    const sim::Frame& frame;
    const sim::PlayerView& player;
    sim::Row body;
};

} // namespace playbench::bots

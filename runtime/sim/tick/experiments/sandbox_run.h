#pragma once

#include "runtime/sim/api/questions/sandbox.h"
#include "runtime/sim/tick/world_access.h"

namespace playbench::sim {

/// The run behind a Sandbox. Experiments change its world directly, because it is never recorded
/// or shown.
class SandboxRun {
public:
    /// Removes everything but the players' side, and keeps that state to go back to.
    explicit SandboxRun(Simulation simulation);

    const Simulation& simulation() const { return simulation_; }
    World& world() { return worldOf(simulation_); }
    const World& world() const { return worldOf(simulation_); }
    /// The first player's.
    Row body() const { return rowOf(world(), world().players.front().body); }

    /// Goes back to the start, at wave `number`. The wave itself spawns nothing.
    World& reset(int number, int trial = 0);

    /// Spawns an enemy in the middle of its speed variation, and leaves its scripts queued.
    Row spawn(const EnemyVariant& variant, Vec2 position);
    /// Runs the queued scripts as a tick of their own, and returns how many there were. Past
    /// `allowance` more scripts, or as many spawns, they reach a limit as they would in play.
    int runScripts(int allowance = 4096);

    /// Those since the last reset or step, or since the log was cleared.
    std::span<const Event> events() const { return world().events.since(0); }
    /// Plays a whole tick, even if the last one ended the run or opened an offer.
    void step();

private:
    Simulation simulation_;
    State start_;
};

} // namespace playbench::sim

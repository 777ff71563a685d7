#pragma once

#include "runtime/sim/api/director.h"
#include "runtime/sim/api/simulation.h"

#include <vector>

/// What a tester may know of a run, beyond what a player sees in the frame.

namespace playbench::sim {

/// What an enemy is doing.
enum class Activity : std::uint8_t {
    Chasing,
    Marching, ///< Along a lane.
    Holding,
    BackingOff,
    Warning,
    Charging,
    Recovering,
    Asleep,
    Stunned,
};

struct HoldingDetails : HoldingView {
    /// Until a status effect ends, or a weapon is ready; otherwise 0.
    int ticksLeft = 0;
};

struct ActorDetails {
    /// These two only mean something for an enemy.
    Activity activity = Activity::Chasing;
    int spawnWave = 1;
    /// In the order in which they were gained.
    std::vector<HoldingDetails> holdings = {};
};

ActorDetails inspectActor(const Simulation& simulation, Row row);

struct ShotDetails {
    double damage = 0;
    /// The targets that it can still hit, the one that stops it included.
    int hitsLeft = 0;
    int ticksLeft = 0;
};

/// `shot` is a position in the frame's shots.
ShotDetails inspectShot(const Simulation& simulation, std::size_t shot);

DirectorState inspectDirector(const Simulation& simulation);

} // namespace playbench::sim

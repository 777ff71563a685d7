#pragma once

#include "runtime/sim/api/simulation.h"

#include <span>
#include <vector>

/// The unseen geometry of a run, for a tester to have drawn over it. Distances are pixels.

namespace playbench::sim {

struct Range {
    enum class Kind : std::uint8_t { Weapon, Pickup };

    Kind kind = Kind::Weapon;
    Vec2 centre;
    double radius = 0;
};

/// How far each weapon on the players' side reaches, and from how far each player collects.
std::vector<Range> playerRanges(const Simulation& simulation);

struct SpawnRing {
    Vec2 centre;
    double innerRadius = 0;
    double outerRadius = 0;
};

/// Where waves appear in a level that has neither spawn zones nor lanes.
std::vector<SpawnRing> spawnRings(const Simulation& simulation);

/// For each enemy the first legs of its way to a target, as points that begin at its position. One
/// that is asleep or has no target has only that point.
std::vector<std::vector<Vec2>> enemyPaths(const Simulation& simulation,
                                          std::span<const Row> enemies);

} // namespace playbench::sim

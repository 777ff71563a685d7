#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

struct Spawn {
    Ref<content::EnemyDef> enemy;
    Vec2 position = {};
    Ref<content::EliteDef> elite = {};
    double healthFactor = 1;
    double scaleFactor = 1;
    /// In place of the enemy's own.
    std::optional<double> detectionRange = {};
    bool isLasting = false;
};

/// How many of `wanted` fit under the wave's `max_alive`. The rest are counted as skipped.
int admitSpawns(World& world, int wanted);

/// Ignores `max_alive`. Gives nobody at the limit of living enemies.
Row spawnEnemy(World& world, const Spawn& spawn);

/// Gives an enemy what its records call for now: wobble, weapons, and a kit if it needs one.
void equipEnemy(World& world, Row row);

} // namespace playbench::sim

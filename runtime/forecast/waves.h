#pragma once

#include "runtime/forecast/probe.h"

#include <optional>

namespace playbench::forecast {

/// What a wave brings on average if `max_alive` holds nothing back. Enemies that scripts spawn,
/// such as minions, are not counted.
struct WaveForecast {
    /// Without bosses. The rest include them.
    Derived spawns;
    Derived health;
    Derived damagePerSecond;
    Derived xp;
    /// If every coin is picked up.
    Derived gold;
    Derived elites;
    /// The second at which a spawn is first skipped if nothing dies; empty if none ever is.
    std::optional<Derived> capReached;
    content::NumbersById<content::EnemyDef> spawnsByEnemy;
};

/// For a wave of any table, played as wave `number` under the probe's mode.
WaveForecast forecastWave(Probe& probe, const content::WaveDef& wave, int number);

/// Each modifier's share of the mode's elites.
content::NumbersById<content::EliteDef> eliteShares(const sim::World& world);

} // namespace playbench::forecast

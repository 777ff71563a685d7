#pragma once

#include "runtime/forecast/derived.h"
#include "runtime/sim/api/questions/sandbox.h"

#include <optional>

namespace playbench::forecast {

/// What a wave brings depends on how fast the player kills, so this has both extremes.
struct WaveForecast {
    /// When each enemy dies before the next group comes. No play has more of the wave's own
    /// spawns, which are those without bosses and minions.
    Derived spawns;
    content::NumbersById<content::EnemyDef> spawnsByEnemy;
    /// Averages for that many spawns. Health, XP and gold include bosses, minions and what scripts
    /// and loot tables give, with every coin picked up.
    Derived elites;
    Derived minions;
    Derived health;
    Derived damagePerSecond;
    Derived xp;
    Derived gold;

    /// When the field starts empty and nothing dies: the wave's own spawns, and the second at which
    /// `max_alive` first skips one of any kind, if it does.
    Derived spawnsIfNoneDie;
    std::optional<Derived> capReached;
};

/// For a wave of any table, played as wave `number` under the sandbox's mode.
WaveForecast forecastWave(sim::Sandbox& sandbox, const content::WaveDef& wave, int number);

/// The same as a WaveForecast's `elites`, and far quicker.
Derived elitesIn(const content::Content& all, const content::ModeDef& mode,
                 const content::WaveDef& wave);

/// Each modifier's share of the mode's elites.
content::NumbersById<content::EliteDef> eliteShares(const content::Content& all,
                                                    const content::ModeDef& mode);

} // namespace playbench::forecast

#pragma once

#include "runtime/forecast/derived.h"
#include "runtime/sim/api/questions/sandbox.h"

namespace playbench::forecast {

/// For an enemy in the middle of its speed variation, once its `gain` triggers have run.
Derived enemyStat(sim::Sandbox& sandbox, const sim::EnemyVariant& variant,
                  content::EngineStat stat);

/// The seconds until the enemy and all that it spawns are dead. The character and its defenders
/// really fight it, while it is held at the distance that suits their weapons best. A fight that
/// depends on chance is averaged over several trials. One that goes on too long gives a lower
/// bound, and one that kills nothing and deals no damage gives infinity.
Derived timeToKill(sim::Sandbox& sandbox, const sim::EnemyVariant& variant);

} // namespace playbench::forecast

#pragma once

#include "runtime/content/content.h"
#include "runtime/sim/simulation.h"

#include <vector>

namespace playbench::forecast {

/// What some stacks of a status effect, all applied at once by the player, do to an enemy.
struct StatusCourse {
    /// The damage so far at each tick, from that of the application to the effect's last.
    std::vector<double> damage;
    /// The share of its speed that the enemy has at first.
    double speedShare = 1;
    double stunSeconds = 0;
};

/// An effect that lasts longer is followed only this far.
constexpr int mostStatusSeconds = 120;

/// Plays it with the simulation's own systems. The set-up must name a character.
Result<StatusCourse> courseOf(const content::ContentPtr& all, sim::RunSetup setup,
                              content::Ref<content::StatusEffectDef> status, int stacks,
                              content::Ref<content::EnemyDef> enemy);

} // namespace playbench::forecast

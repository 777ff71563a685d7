#pragma once

#include "runtime/content/content.h"
#include "runtime/sim/api/simulation.h"

#include <optional>
#include <vector>

namespace playbench::forecast {

/// What some stacks of a status effect, all applied at once by the player, do to an enemy.
struct StatusCourse {
    /// The damage so far at each tick, from that of the application to the last of the effect and
    /// of those that it leads to. Unless it depends on the enemy's health, it goes on past the
    /// death.
    std::vector<double> damage;
    /// The share of its speed that the enemy has at first.
    double speedShare = 1;
    /// In all.
    double stunSeconds = 0;
    /// When the enemy dies of it, if it does.
    std::optional<double> deathSecond = {};
    /// Whether it was still going on when the forecast stopped following it.
    bool isCutShort = false;
};

/// An effect that lasts longer is followed only this far.
constexpr int mostStatusSeconds = 120;

/// Plays it with the simulation's own systems. The set-up must name a character.
Result<StatusCourse> courseOf(const content::ContentPtr& all, sim::RunSetup setup,
                              content::Ref<content::StatusEffectDef> status, int stacks,
                              content::Ref<content::EnemyDef> enemy);

} // namespace playbench::forecast

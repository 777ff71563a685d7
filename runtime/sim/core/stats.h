#pragma once

#include "runtime/content/engine_stats.h"
#include "runtime/sim/api/stat_explanation.h"
#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

using content::EngineStat;

/// (base + flat) * (1 + percent) * multipliers, within the stat's own bounds.
double statOf(const World& world, Row row, Ref<content::StatDef> stat);

inline double statOf(const World& world, Row row, EngineStat stat) {
    return statOf(world, row, content::refOf(stat));
}

/// From the actor's snapshot, if it has one; 0 for nobody.
double statOf(const World& world, ActorRef actor, Ref<content::StatDef> stat);

inline double statOf(const World& world, ActorRef actor, EngineStat stat) {
    return statOf(world, actor, content::refOf(stat));
}

/// The ticks that a pause between attacks lasts at the actor's attack speed.
inline int attackTicks(const World& world, ActorRef actor, double seconds) {
    return ticksFor(seconds / std::max(statOf(world, actor, EngineStat::AttackSpeed), 0.01));
}

/// Where a stat's value comes from.
StatExplanation explainStat(const World& world, Row row, Ref<content::StatDef> stat);

enum class HealthChange : std::uint8_t { KeepAmount, KeepShare };

/// Brings the columns up to date after an actor's holdings or the content have changed. Health
/// that a lower maximum takes comes back if the maximum rises again before settleHealth.
void refreshStats(World& world, Row row, HealthChange change);

/// Ends the changes of one tick or command.
void settleHealth(World& world);

void fillHealth(World& world, Row row);

/// The size that is drawn and that the level's edge stops; the actor's radius is the hurt radius.
float bodyRadius(const World& world, Row body);

} // namespace playbench::sim

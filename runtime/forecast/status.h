#pragma once

#include "runtime/sim/api/questions/sandbox.h"

namespace playbench::forecast {

/// What some stacks of a status effect do to an enemy. Unless the damage depends on the enemy's
/// health, the timeline goes on past its death. The set-up must name a character.
Result<sim::StatusTimeline> statusTimeline(const content::ContentPtr& all, sim::RunSetup setup,
                                           content::Ref<content::StatusEffectDef> status,
                                           int stacks, content::Ref<content::EnemyDef> enemy);

} // namespace playbench::forecast

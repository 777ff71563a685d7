#pragma once

#include "runtime/sim/api/setup.h"
#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// Gives a player who has a body a level, gold and a build, and fills their health.
Status giveHeadStart(World& world, int player, const HeadStart& start);

/// What would give a new player all that this one has now.
HeadStart headStartOf(const World& world, int player);

/// Names what is held as a build does.
BuildPart buildPartOf(const content::Content& all, Source source, int level);

} // namespace playbench::sim

#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// How many of what a player is and holds have the tag. Statuses and synergies do not count.
int tagCount(const World& world, Row body, const std::string& tag);

/// Grants the synergies whose needs a player now meets, and takes back the others. One that
/// comes back with equipment that was only taken off raises no `gain` again.
void updateSynergies(World& world);

} // namespace playbench::sim

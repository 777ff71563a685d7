#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// A hazard with an owner spares the owner's side, and its damage counts as the owner's.
/// Null at the limit of hazards.
Hazard* placeHazard(World& world, Ref<content::HazardDef> type, Vec2 position, ActorRef owner);

/// Scatters hazards from the mode's pool around the players.
void placeWaveHazards(World& world, int count);

/// Removes the hazards that have no duration of their own.
void removeWaveHazards(World& world);

void updateHazards(World& world);

} // namespace playbench::sim

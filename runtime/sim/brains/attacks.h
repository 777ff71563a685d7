#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// An enemy's attacks and phases, which go with any behavior.

/// A melee attack reaches 60 degrees to each side. This is the cosine.
constexpr float meleeEdge = 0.5F;

bool isInAttackRange(const World& world, Row row, Row target);

/// Moves an enemy by one tick of a charge or a rush. A step that would jump over the target ends
/// where it touches it.
void rush(World& world, Row row, Row target, Vec2 direction, double speed);

/// Returns whether an attack has the enemy busy, so that its behavior has to wait.
bool followAttacks(World& world, Row row, Row target);

} // namespace playbench::sim

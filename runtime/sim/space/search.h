#pragma once

#include "runtime/sim/core/state/world.h"

#include <span>

/// Finding actors by where they are.

namespace playbench::sim {

/// The living actors not of `team` that touch the circle, whatever lies between. Valid until the
/// next search.
std::span<Row> opponentsNear(World& world, Team team, Vec2 centre, float radius);

/// Whether no wall lies between a spot and an actor.
bool reaches(World& world, Vec2 from, Row row);

/// The opponents near that are reached from the centre. None once the tick's work is used up.
std::span<Row> opponentsTouching(World& world, Team team, Vec2 centre, float radius);

/// The living actor not of `team` whose centre is nearest, within `range` and not behind a wall, or
/// nobody.
Row nearestOpponent(const World& world, Team team, Vec2 from, float range, Row except = nobody);

/// The nearest living player's body, or nobody.
Row nearestPlayer(const World& world, Vec2 from);

} // namespace playbench::sim

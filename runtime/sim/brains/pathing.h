#pragma once

#include "runtime/sim/core/state/world.h"

/// How the horde moves in a level with walls. In one without, these do nothing.

namespace playbench::sim {

/// Call it before anything moves.
void rememberPositions(World& world);

/// Turns the steering's targets, which are the players and what they defend, into spots on the way
/// to them.
void aimRoundWalls(World& world);

/// Takes back what walls would have stopped since rememberPositions.
void stopAtWalls(World& world);

/// Puts an enemy whose step went over a wall to defend where it first touched that wall.
void stopAtDefendedWalls(World& world);

} // namespace playbench::sim

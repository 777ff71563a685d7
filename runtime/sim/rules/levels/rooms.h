#pragma once

#include "runtime/sim/core/state/world.h"

/// On a floor, a hand-made room's modifiers, triggers and tags work for the players who are in it.
namespace playbench::sim {

/// Notes the room that a player's body is in, and gives it the room's modifiers. It runs no
/// trigger, and returns whether the player is there for the first time.
bool findRoom(World& world, Row body);

/// The same, and on the first time raises the room's `gain`.
void followRooms(World& world, Row body);

} // namespace playbench::sim

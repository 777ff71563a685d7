#pragma once

#include "runtime/sim/world.h"

/// What a level's entities do in play.

namespace playbench::sim {

/// The first player start, or else the level's centre.
Vec2 startOfLevel(const World& world);

/// Brings in the level's hazards, and those of its enemies and pickups that have not come yet.
void populateLevel(World& world);

/// Takes on an edit of the level: moves out what a new wall covers, and brings in what is new.
void followLevelEdit(World& world);

/// A spot in one of the spawn zones, if any has a weight.
std::optional<Vec2> spotInSpawnZones(const World& world, RandomStream& random);

/// Opens chests and sets off trigger areas.
void touchPlaced(World& world);

/// Whether a chest has been opened, or what happens once has happened.
bool isSpent(const World& world, const Placed& placed);

} // namespace playbench::sim

#pragma once

#include "runtime/sim/core/state/world.h"

#include <optional>

/// Where in the level things can be put.

namespace playbench::sim {

/// Brings `world.map` up to date with the level and its gates. Returns whether it had to change.
bool updateMap(World& world);

/// The level reaches from (0, 0) to here.
Vec2 levelSize(const World& world);

Vec2 insideLevel(const World& world, Vec2 position, float margin = 0);

/// The position, or the nearest one that is in the level and in no wall.
Vec2 openSpot(const World& world, Vec2 position);

/// A random spot in the level between two distances from `centre`. It can be walked to from there,
/// and is nearer if it has to be.
Vec2 spotInRing(const World& world, RandomStream& random, Vec2 centre, double nearest,
                double farthest);

/// As near to `from + offset` as a straight way from there leads.
Vec2 spotBeside(const World& world, Vec2 from, Vec2 offset);

/// A random living player's position, or the level's centre.
Vec2 somePlayerPosition(const World& world, RandomStream& random);

/// As findStart, and without one the level's centre.
Vec2 startOfLevel(const World& world, const std::string& spawn = {});

/// A spot in one of the spawn zones, if any has a weight.
std::optional<Vec2> spotInSpawnZones(const World& world, RandomStream& random);

} // namespace playbench::sim

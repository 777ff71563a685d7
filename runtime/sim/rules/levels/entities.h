#pragma once

#include "runtime/sim/core/state/world.h"

/// What a level's entities do in play.

namespace playbench::sim {

/// The spawn point or player start of that name, or else the first player start, or else null.
const PlacedEntity* findStart(const LevelMap& map, const std::string& spawn);

/// As findStart, and without one the level's centre.
Vec2 startOfLevel(const World& world, const std::string& spawn = {});

/// Of a placed enemy, from its entity's range and its record's.
inline double detectionRangeOf(std::optional<double> placed, double own) {
    constexpr double guardsRange = 300;
    return placed.value_or(own > 0 ? own : guardsRange);
}

/// What stays spent when the level is left: placed enemies that still live come back.
std::vector<std::uint64_t> spentForGood(const World& world);

/// Brings in the level's hazards and walls to defend, and those of its enemies and pickups that
/// have not come yet or were left there.
void populateLevel(World& world);

/// Takes on an edit of the level: moves out what a new wall covers, and brings in what is new.
void followLevelEdit(World& world);

/// A spot in one of the spawn zones, if any has a weight.
std::optional<Vec2> spotInSpawnZones(const World& world, RandomStream& random);

/// Opens chests and gates, and sets off trigger areas, exits and rooms, all along the way that
/// players have gone in this tick.
void touchEntities(World& world);

/// The same on the way along which players were knocked back in this tick.
void touchAfterKnockback(World& world);

/// Returns whether the sorted list lacked the key.
bool addTo(std::vector<std::uint64_t>& keys, std::uint64_t key);

/// Whether a chest has been opened, or what happens once has happened.
bool isSpent(const World& world, const PlacedEntity& placed);

} // namespace playbench::sim

#pragma once

#include "runtime/sim/core/state/world.h"

/// What a level's entities do in play.

namespace playbench::sim {

/// What stays spent when the level is left: placed enemies that still live come back.
std::vector<std::uint64_t> spentForGood(const World& world);

/// Brings in the level's hazards and walls to defend, and those of its enemies and pickups that
/// have not come yet or were left there.
void populateLevel(World& world);

/// Takes on an edit of the level: moves out what a new wall covers, and brings in what is new.
void followLevelEdit(World& world);

/// Returns whether the sorted list lacked the key.
bool addTo(std::vector<std::uint64_t>& keys, std::uint64_t key);

/// Whether a chest has been opened, or what happens once has happened.
bool isSpent(const World& world, const PlacedEntity& placed);

} // namespace playbench::sim

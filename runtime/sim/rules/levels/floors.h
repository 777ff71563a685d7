#pragma once

#include "runtime/sim/api/map/floor.h"
#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// A mode's floors in play.

/// What a floor's entities have in place of a level's id. No id has a space.
inline std::string floorName(int number) {
    return "floor " + std::to_string(number);
}

inline std::uint64_t floorSeed(std::uint64_t runSeed, int number) {
    return hashBytes(floorName(number), runSeed);
}

/// The walls, then the rooms' tile layers, then the rooms' entities.
content::LevelDef levelOfRooms(const content::Content& all, const content::GeneratorDef& generator,
                               const Floor& floor);

/// The whole floor, from 1, with its rooms, guards, chests and bosses. It depends on nothing that
/// happened in the run. `rooms`, if given, receives where the hand-made rooms lie.
content::LevelDef makeFloor(const content::Content& all, const content::ModeDef& mode,
                            std::uint64_t runSeed, int number,
                            std::vector<PlacedRoom>* rooms = nullptr);

/// Null unless play is on one.
const content::FloorDef* presentFloor(const World& world);

/// Makes it the present place, at its first wave, and with luck of its own. The stage is still to
/// be updated.
void enterFloor(World& world, int number);

/// Whether an exit that names no level can be taken: the mode has floors, and this one's bosses are
/// dead and its waves over.
bool isWayDownOpen(const World& world);

} // namespace playbench::sim

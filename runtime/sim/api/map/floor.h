#pragma once

#include "runtime/base/hash.h"
#include "runtime/sim/api/map/walls.h"

/// Generated levels. A floor is a pure function of its generator, its rooms and a seed.

namespace playbench::sim {

/// A hand-made level that a generator can use as a room.
struct Room {
    content::Ref<content::LevelDef> level;
    double weight = 1;
    Solids solids;
    /// One can walk between them.
    std::vector<Cell> doors = {};
    /// The start room has no doors and no weight.
    bool isStart = false;
};

struct PlacedRoom {
    content::Ref<content::LevelDef> level;
    Cell corner;
};

/// Every open cell can be walked to from the start, and the outermost cells are walls.
struct Floor {
    Solids solids;
    std::vector<PlacedRoom> rooms = {};
    Cell start = {};
    Cell exit = {};
    std::vector<Cell> spawns = {};
    /// Open cells, and steps from the start to the exit.
    int area = 0;
    int distance = 0;
};

/// The levels that have one of the generator's tags and a door, in the order of their ids, and its
/// start room.
std::vector<Room> roomsFor(const content::Content& all, const content::GeneratorDef& generator);

Floor generateFloor(const content::GeneratorDef& generator, const std::vector<Room>& rooms,
                    std::uint64_t seed);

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

} // namespace playbench::sim

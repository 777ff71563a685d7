#pragma once

#include "runtime/base/random.h"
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

/// Each method opens cells of a solid floor, and returns the start.
Cell carve(Floor& floor, const content::WalkerDef& def, const std::vector<Room>& rooms,
           RandomStream& random);
Cell carve(Floor& floor, const content::BspDef& def, const std::vector<Room>& rooms,
           RandomStream& random);

} // namespace playbench::sim

#pragma once

#include "runtime/sim/core/state/world.h"

#include <vector>

/// The walls that a mode has the players defend. Each is an actor.

namespace playbench::sim {

/// Null unless the actor is a wall that the level still has.
const PlacedEntity* wallOf(const World& world, Row row);

/// Those that stand, and those that have fallen.
std::vector<Row> wallsOf(const World& world);

/// The one with the least health; nobody if there is none.
Row weakestWall(const World& world);

/// Calls `visit` with each wall that stands or has fallen. One that was dismissed is gone, though
/// its row waits to be freed.
template <class Visit>
void forEachWall(const World& world, Visit visit) {
    for (const Handle structure : world.structures) {
        if (const Row row = rowOf(world, structure);
            world.actors.identity[row].isWall &&
            (world.actors.isAlive(row) || world.actors.health[row] <= 0)) {
            visit(row);
        }
    }
}

} // namespace playbench::sim

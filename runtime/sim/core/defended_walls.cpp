#include "runtime/sim/core/defended_walls.h"

#include <algorithm>

namespace playbench::sim {

const PlacedEntity* wallOf(const World& world, Row row) {
    const Identity& identity = world.actors.identity[row];
    const auto& walls = world.map.defendedWalls;
    const auto wall = identity.isWall
                          ? std::ranges::find(walls, identity.placedBy, &PlacedEntity::key)
                          : walls.end();
    return wall != walls.end() ? &*wall : nullptr;
}

std::vector<Row> wallsOf(const World& world) {
    std::vector<Row> walls;
    forEachWall(world, [&](Row wall) { walls.push_back(wall); });
    return walls;
}

Row weakestWall(const World& world) {
    Row weakest = nobody;
    forEachWall(world, [&](Row wall) {
        if (weakest == nobody || world.actors.health[wall] < world.actors.health[weakest]) {
            weakest = wall;
        }
    });
    return weakest;
}

} // namespace playbench::sim

#include "runtime/sim/space/targets.h"

#include <algorithm>
#include <limits>

namespace playbench::sim {

const PlacedEntity* wallOf(const World& world, Row row) {
    const Identity& identity = world.actors.identity[row];
    const auto& walls = world.map.defendedWalls;
    const auto wall = identity.isWall
                          ? std::ranges::find(walls, identity.placedBy, &PlacedEntity::key)
                          : walls.end();
    return wall != walls.end() ? &*wall : nullptr;
}

Row nearestTarget(const World& world, Vec2 from) {
    Row nearest = nobody;
    float nearestSquared = std::numeric_limits<float>::max();
    forEachTarget(world, [&](Row row) {
        if (const float squared = lengthSquared(nearestPointOf(world, row, from) - from);
            squared < nearestSquared) {
            nearest = row;
            nearestSquared = squared;
        }
    });
    return nearest;
}

} // namespace playbench::sim

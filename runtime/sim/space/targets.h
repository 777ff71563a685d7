#pragma once

#include "runtime/sim/core/defended_walls.h"

namespace playbench::sim {

/// What enemies go for: players who have a body, defenders who have health, and walls to defend.

/// For a living actor on the players' side.
inline bool isTarget(const World& world, Row row) {
    const Identity& identity = world.actors.identity[row];
    if (identity.defender) {
        return world[identity.defender].maxHealth > 0;
    }
    return identity.isWall || world.rules().player.hasBody;
}

template <class Visit>
void forEachTarget(const World& world, Visit visit) {
    const auto offer = [&](Handle handle) {
        if (const Row row = rowOf(world, handle);
            world.actors.isAlive(row) && isTarget(world, row)) {
            visit(row);
        }
    };
    for (const Player& player : world.players) {
        offer(player.body);
    }
    for (const Handle structure : world.structures) {
        offer(structure);
    }
}

/// Nobody if there is none.
Row nearestTarget(const World& world, Vec2 from);

/// An actor's centre, or the point of a wall that is nearest.
inline Vec2 nearestPointOf(const World& world, Row row, Vec2 from) {
    const PlacedEntity* wall = world.actors.identity[row].isWall ? wallOf(world, row) : nullptr;
    return wall != nullptr ? wall->area.nearestTo(from) : world.actors.position(row);
}

inline Vec2 wayTo(const World& world, Row row, Row target) {
    return nearestPointOf(world, target, world.actors.position(row)) - world.actors.position(row);
}

inline bool sees(const World& world, Row row, Row target) {
    const Vec2 eye = world.actors.position(row);
    return !world.map.walls.hides(eye, nearestPointOf(world, target, eye));
}

} // namespace playbench::sim

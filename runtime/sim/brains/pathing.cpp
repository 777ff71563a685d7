#include "runtime/sim/brains/pathing.h"

#include "runtime/sim/space/player_paths.h"
#include "runtime/sim/space/targets.h"

namespace playbench::sim {

void rememberPositions(World& world) {
    if (!world.map.walls.isEmpty() || !world.map.defendedWalls.empty()) {
        world.scratch.formerX = world.actors.x;
        world.scratch.formerY = world.actors.y;
    }
}

void aimRoundWalls(World& world) {
    if (world.map.walls.isEmpty()) {
        return;
    }
    Scratch& scratch = world.scratch;
    scratch.goals.clear();
    forEachTarget(world,
                  [&](Row target) { scratch.goals.push_back(world.actors.position(target)); });
    world.map.flow.aim(world.map.walls, scratch.goals);
    for (Row row = 0; row < world.actors.size(); ++row) {
        if (world.actors.approach[row] <= 0) {
            continue;
        }
        if (const auto waypoint = world.map.flow.waypointFrom(world.actors.position(row))) {
            scratch.targetX[row] = waypoint->x;
            scratch.targetY[row] = waypoint->y;
        }
    }
}

void stopAtWalls(World& world) {
    const Walls& walls = world.map.walls;
    Columns& actors = world.actors;
    for (Row row = 0; !walls.isEmpty() && row < actors.size(); ++row) {
        if (const Vec2 former = {world.scratch.formerX[row], world.scratch.formerY[row]};
            former != actors.position(row)) {
            actors.place(row, walls.slide(former, actors.position(row), actors.radius[row]));
        }
    }
}

void stopAtDefendedWalls(World& world) {
    Columns& actors = world.actors;
    for (const Handle structure : world.structures) {
        const PlacedEntity* wall = wallOf(world, rowOf(world, structure));
        for (Row row = 0; wall != nullptr && row < actors.size(); ++row) {
            const Vec2 former = {world.scratch.formerX[row], world.scratch.formerY[row]};
            const float radius = actors.radius[row];
            // A step that is shorter than the body cannot pass a wall without touching it.
            if (lengthSquared(actors.position(row) - former) <= radius * radius ||
                !actors.identity[row].enemy || wall->area.touches(former, radius)) {
                continue;
            }
            bool isStopped = false;
            forEachSpotBetween(world, former, actors.position(row), radius, [&](Vec2 spot) {
                if (!isStopped && wall->area.touches(spot, radius)) {
                    actors.place(row, spot);
                    isStopped = true;
                }
            });
        }
    }
}

} // namespace playbench::sim

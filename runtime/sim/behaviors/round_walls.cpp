#include "runtime/sim/behaviors/round_walls.h"

#include "runtime/sim/defense/targets.h"

namespace playbench::sim {

void noteFormerPlaces(World& world) {
    if (!world.stage.walls.isEmpty()) {
        world.scratch.formerX = world.actors.x;
        world.scratch.formerY = world.actors.y;
    }
}

void aimRoundWalls(World& world) {
    if (world.stage.walls.isEmpty()) {
        return;
    }
    Scratch& scratch = world.scratch;
    scratch.goals.clear();
    forEachTarget(world,
                  [&](Row target) { scratch.goals.push_back(world.actors.position(target)); });
    world.stage.flow.aim(world.stage.walls, scratch.goals);
    for (Row row = 0; row < world.actors.size(); ++row) {
        if (world.actors.approach[row] <= 0) {
            continue;
        }
        if (const auto waypoint = world.stage.flow.waypointFrom(world.actors.position(row))) {
            scratch.targetX[row] = waypoint->x;
            scratch.targetY[row] = waypoint->y;
        }
    }
}

void stopAtWalls(World& world) {
    const Walls& walls = world.stage.walls;
    Columns& actors = world.actors;
    for (Row row = 0; !walls.isEmpty() && row < actors.size(); ++row) {
        if (const Vec2 former = {world.scratch.formerX[row], world.scratch.formerY[row]};
            former != actors.position(row)) {
            actors.place(row, walls.slide(former, actors.position(row), actors.radius[row]));
        }
    }
}

} // namespace playbench::sim

#include "runtime/sim/space/lanes.h"

#include "runtime/sim/space/placement.h"

#include <algorithm>
#include <functional>

namespace playbench::sim {

namespace {

Vec2 pointOfLane(const World& world, int lane, std::size_t point) {
    const Area& area = world.map.lanes[lane].area;
    return area.toLevel(area.points[point]);
}

/// An edit may have taken its lane away.
bool isMarching(const World& world, Row row) {
    const Identity& identity = world.actors.identity[row];
    return identity.lane >= 0 && identity.lane < std::ssize(world.map.lanes) &&
           identity.lanePoint < std::ssize(world.map.lanes[identity.lane].area.points);
}

} // namespace

Vec2 startOfLane(const World& world, int lane) {
    return insideLevel(world, pointOfLane(world, lane, 0));
}

void aimAlongLanes(World& world) {
    Columns& actors = world.actors;
    for (Row row = 0; usesLanes(world) && row < actors.size(); ++row) {
        if (actors.approach[row] <= 0 || !isMarching(world, row)) {
            continue;
        }
        Identity& identity = actors.identity[row];
        const Vec2 point =
            insideLevel(world, pointOfLane(world, identity.lane, identity.lanePoint));
        world.scratch.targetX[row] = point.x;
        world.scratch.targetY[row] = point.y;
        // A crowd cannot all stand on one point.
        const float near = actors.speed[row] * secondsPerTick + actors.radius[row] / 2;
        identity.lanePoint += length(point - actors.position(row)) <= near ? 1 : 0;
    }
}

std::pmr::vector<LaneEnd> pickLanes(World& world, int count, LocalMemory& memory) {
    std::pmr::vector<double> crowds(world.map.lanes.size(), &memory);
    for (Row row = 0; row < world.actors.size(); ++row) {
        if (world.actors.isAlive(row) && isMarching(world, row)) {
            ++crowds[world.actors.identity[row].lane];
        }
    }
    std::pmr::vector<LaneEnd> ends(&memory);
    while (std::ssize(ends) < count) {
        const int lane = world.random.weapons.weighted(crowds, std::identity());
        if (lane < 0) {
            return {};
        }
        // Next to nothing, so that it comes again only once the others have.
        crowds[lane] = std::max(crowds[lane] * 1e-9, 1e-300);
        const std::size_t last = world.map.lanes[lane].area.points.size() - 1;
        const Vec2 end = pointOfLane(world, lane, last);
        ends.push_back({end, normalised(pointOfLane(world, lane, last - 1) - end, {1, 0})});
    }
    return ends;
}

} // namespace playbench::sim

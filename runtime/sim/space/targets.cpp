#include "runtime/sim/space/targets.h"

#include <algorithm>
#include <limits>

namespace playbench::sim {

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

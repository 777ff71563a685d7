#pragma once

#include "runtime/base/local_memory.h"
#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// Whether the mode has waves march along lanes, and the level has any.
inline bool usesLanes(const World& world) {
    return world.rules().defense.lanes && !world.map.lanes.empty();
}

Vec2 startOfLane(const World& world, int lane);

/// Turns the steering's target of each marching enemy into its lane's next point. From the last one
/// on, it is an ordinary enemy.
void aimAlongLanes(World& world);

/// Where a lane ends, and the direction back along its last stretch.
struct LaneEnd {
    Vec2 spot;
    Vec2 back;
};

/// `count` lanes, each as likely as it has enemies, and different ones while there are any. Empty
/// if nobody marches.
std::pmr::vector<LaneEnd> pickLanes(World& world, int count, LocalMemory& memory);

} // namespace playbench::sim

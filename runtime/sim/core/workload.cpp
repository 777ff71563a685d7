#include "runtime/sim/core/workload.h"

namespace playbench::sim {

void reportLimit(World& world) {
    if (!std::exchange(world.scratch.work.isLimitReported, true)) {
        emitEvent(world, EventKind::LimitReached);
    }
}

bool hasWorkLeft(World& world) {
    const Work& work = world.scratch.work;
    const int divisor = world.scratch.depth > 0 ? 2 : 1;
    if (work.hits < limits::hitsPerTick / divisor &&
        work.searched < limits::searchedPerTick / divisor) {
        return true;
    }
    reportLimit(world);
    return false;
}

void resetWork(World& world) {
    world.scratch.work = {};
    world.scratch.triggersRun = 0;
    world.scratch.scriptSpawns = 0;
}

} // namespace playbench::sim

#include "runtime/sim/brains/behaviors.h"
#include "runtime/sim/space/targets.h"

namespace playbench::sim {

void behave(World& world, Row row, Row target, const content::KeepDistanceDef& def) {
    Columns& actors = world.actors;
    const double excess = length(wayTo(world, row, target)) - def.distance;
    actors.approach[row] =
        std::fabs(excess) <= def.slack ? 0 : std::copysign(1.0F, static_cast<float>(excess));
    if (excess <= def.slack && !sees(world, row, target)) {
        actors.approach[row] = 1;
    }
    if (actors.approach[row] == 0 && def.strafe > 0) {
        const Vec2 toward = normalised(wayTo(world, row, target));
        const bool isClockwise =
            (world.tick - actors.identity[row].since) / ticksFor(def.strafeTime) % 2 == 0;
        const float step = static_cast<float>(isClockwise ? def.strafe : -def.strafe) *
                           actors.speed[row] * secondsPerTick;
        actors.place(row, actors.position(row) + Vec2{toward.y, -toward.x} * step);
    }
}

} // namespace playbench::sim

#include "runtime/sim/behaviors/behaviors.h"

namespace playbench::sim {

void behave(World& world, Row row, Row target, const content::KeepDistanceDef& def) {
    Columns& actors = world.actors;
    const double excess = length(actors.position(target) - actors.position(row)) - def.distance;
    actors.approach[row] =
        std::fabs(excess) <= def.slack ? 0 : std::copysign(1.0F, static_cast<float>(excess));
    if (excess <= def.slack &&
        world.stage.walls.hides(actors.position(row), actors.position(target))) {
        actors.approach[row] = 1;
    }
    if (actors.approach[row] == 0 && def.strafe > 0) {
        const Vec2 toward = normalised(actors.position(target) - actors.position(row));
        const bool isClockwise =
            (world.tick - actors.identity[row].since) / ticksFor(def.strafeTime) % 2 == 0;
        const float step = static_cast<float>(isClockwise ? def.strafe : -def.strafe) *
                           actors.speed[row] * secondsPerTick;
        actors.place(row, actors.position(row) + Vec2{toward.y, -toward.x} * step);
    }
}

} // namespace playbench::sim

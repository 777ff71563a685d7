#include "runtime/sim/brains/attacks.h"
#include "runtime/sim/brains/behaviors.h"

namespace playbench::sim {

void behave(World& world, Row row, Row target, const content::AdvanceDef& /*def*/) {
    world.actors.approach[row] = isInAttackRange(world, row, target) ? 0 : 1;
}

} // namespace playbench::sim

#include "runtime/sim/brains/attacks.h"
#include "runtime/sim/brains/behaviors.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/space/targets.h"

namespace playbench::sim {

void behave(World& world, Row row, Row target, const content::ChargeDef& def) {
    Columns& actors = world.actors;
    ChargeState& charge = kitOf(world, row).charge;
    const Vec2 toTarget = wayTo(world, row, target);
    const auto enter = [&](ChargePhase phase, double seconds) {
        charge.phase = phase;
        charge.until = world.tick + ticksFor(seconds);
    };
    if (world.tick >= charge.until) {
        switch (charge.phase) {
        case ChargePhase::Walking:
            if (length(toTarget) <= def.range && sees(world, row, target)) {
                // Locked from the warning on, so that the warning tells the truth.
                charge.direction = normalised(toTarget, {1, 0});
                enter(ChargePhase::Warning, def.warning);
            }
            break;
        case ChargePhase::Warning:
            enter(ChargePhase::Charging, def.duration);
            break;
        case ChargePhase::Charging:
            enter(ChargePhase::Recovering, def.recovery);
            break;
        case ChargePhase::Recovering:
            charge.phase = ChargePhase::Walking;
            charge.until = world.tick + attackTicks(world, {row}, def.cooldown);
            break;
        }
    }
    actors.approach[row] = charge.phase == ChargePhase::Walking ? 1 : 0;
    if (charge.phase == ChargePhase::Charging) {
        rush(world, row, target, charge.direction, def.speed);
    }
}

} // namespace playbench::sim

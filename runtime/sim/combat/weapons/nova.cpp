#include "runtime/sim/combat/damage.h"
#include "runtime/sim/combat/hazards.h"
#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/core/actor_snapshots.h"
#include "runtime/sim/space/search.h"

namespace playbench::sim {

bool attack(World& world, const Wielded& wielded, const content::NovaDef& def) {
    const auto radius = static_cast<float>(def.radius(wielded.context));
    const DamageInfo hit = hitOf(world, wielded);
    emitEvent(world, EventKind::Burst, wielded.origin, radius).weapon = wielded.weapon;
    for (const Row row :
         opponentsTouching(world, teamOf(world, wielded.actor()), hit.origin, radius)) {
        strike(world, row, hit);
    }
    if (def.leaves) {
        placeHazard(world, *def.leaves, hit.origin, wielded.actor());
    }
    return true;
}

} // namespace playbench::sim

#include "runtime/sim/combat/damage.h"
#include "runtime/sim/waves/hazards.h"
#include "runtime/sim/weapons/weapons.h"

namespace playbench::sim {

bool attack(World& world, const Wielded& wielded, const content::NovaDef& def) {
    const Vec2 centre = world.actors.position(wielded.owner);
    const auto radius = static_cast<float>(def.radius(wielded.context));
    const Blow blow{Cause::Weapon, wielded.owner, weaponDamage(world, wielded), centre,
                    wielded.weapon};
    emitEvent(world, EventKind::Burst, wielded.owner, radius).weapon = wielded.weapon;
    for (const Row row :
         opponentsTouching(world, world.actors.team[wielded.owner], centre, radius)) {
        strike(world, row, blow);
    }
    if (def.leaves) {
        placeHazard(world, *def.leaves, centre, wielded.owner);
    }
    return true;
}

} // namespace playbench::sim

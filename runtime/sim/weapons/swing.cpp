#include "runtime/sim/combat/damage.h"
#include "runtime/sim/weapons/weapons.h"

namespace playbench::sim {

bool attack(World& world, const Wielded& wielded, const content::SwingDef& def) {
    const Vec2 centre = world.actors.position(wielded.owner);
    const Team team = world.actors.team[wielded.owner];
    const Row target = nearestOpponent(world, team, centre, static_cast<float>(def.range));
    if (target == nobody) {
        return false;
    }
    const Vec2 aim = normalised(world.actors.position(target) - centre, {1, 0});
    const auto reach = static_cast<float>(def.reach(wielded.context));
    const float edge = directionOfTurns(static_cast<float>(def.arc / 720)).x - 1e-5F;
    Event& event = emitEvent(world, EventKind::Swing, wielded.owner, reach);
    event.direction = aim;
    event.weapon = wielded.weapon;
    const Blow blow{Cause::Weapon, wielded.owner, world[wielded.weapon].damage(wielded.context),
                    centre, wielded.weapon};
    for (const Row row : opponentsTouching(world, team, centre, reach)) {
        if (const Vec2 spot = world.actors.position(row);
            dot(normalised(spot - centre, aim), aim) >= edge &&
            !world.stage.walls.hides(centre, spot)) {
            strike(world, row, blow);
        }
    }
    return true;
}

} // namespace playbench::sim

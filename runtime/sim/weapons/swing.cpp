#include "runtime/sim/combat/damage.h"
#include "runtime/sim/defense/targets.h"
#include "runtime/sim/weapons/weapons.h"

#include <algorithm>

namespace playbench::sim {

namespace {

/// Hits what is in the arc now, and has not been hit by this swing.
void sweep(World& world, Swing& swing, Row owner) {
    const Vec2 centre = world.actors.position(owner);
    const Blow blow{Cause::Weapon, owner, swing.damage, centre, swing.weapon};
    for (const Row row : opponentsTouching(world, world.actors.team[owner], centre, swing.reach)) {
        const Handle handle = handleOf(world, row);
        if (dot(normalised(wayTo(world, owner, row), swing.direction), swing.direction) >=
                swing.edge &&
            sees(world, owner, row) && std::ranges::count(swing.hit, handle) == 0 &&
            strike(world, row, blow)) {
            world.scratch.spareTargets.lend(swing.hit);
            swing.hit.push_back(handle);
        }
    }
}

std::optional<Vec2> directionOf(World& world, const Wielded& wielded,
                                const content::SwingDef& def) {
    if (Player* player = playerOf(world, wielded.owner);
        player != nullptr && world[wielded.weapon].manual) {
        player->facing = aimOf(*player);
        return player->facing;
    }
    const Row target =
        nearestOpponent(world, world.actors.team[wielded.owner],
                        world.actors.position(wielded.owner), static_cast<float>(def.range));
    return target != nobody ? std::optional(normalised(wayTo(world, wielded.owner, target), {1, 0}))
                            : std::nullopt;
}

} // namespace

bool attack(World& world, const Wielded& wielded, const content::SwingDef& def) {
    const std::optional<Vec2> direction = directionOf(world, wielded, def);
    if (!direction) {
        return false;
    }
    Swing swing{.owner = handleOf(world, wielded.owner),
                .weapon = wielded.weapon,
                .direction = *direction,
                .reach = static_cast<float>(def.reach(wielded.context)),
                .edge = directionOfTurns(static_cast<float>(def.arc / 720)).x - 1e-5F,
                .damage = weaponDamage(world, wielded),
                .since = world.tick,
                .endsAt = world.tick + ticksOrNone(def.duration)};
    Event& event = emitEvent(world, EventKind::Swing, wielded.owner, swing.reach);
    event.direction = swing.direction;
    event.weapon = wielded.weapon;
    sweep(world, swing, wielded.owner);
    if (def.duration > 0 && world.swings.size() < limits::projectiles) {
        world.swings.push_back(std::move(swing));
    } else {
        world.scratch.spareTargets.takeBack(swing.hit);
    }
    return true;
}

void sweepSwings(World& world) {
    const auto isOver = [&](const Swing& swing) {
        return world.tick >= swing.endsAt || !world.actors.isAlive(rowOf(world, swing.owner));
    };
    for (Swing& swing : world.swings) {
        if (isOver(swing)) {
            world.scratch.spareTargets.takeBack(swing.hit);
        }
    }
    std::erase_if(world.swings, isOver);
    for (Swing& swing : world.swings) {
        sweep(world, swing, rowOf(world, swing.owner));
    }
}

std::optional<Vec2> heldDirection(const World& world, Row row) {
    std::optional<Vec2> direction;
    for (const Swing& swing : world.swings) {
        direction = swing.owner == handleOf(world, row) && world.tick < swing.endsAt
                        ? swing.direction
                        : direction;
    }
    return direction;
}

} // namespace playbench::sim

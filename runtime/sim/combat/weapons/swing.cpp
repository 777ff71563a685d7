#include "runtime/sim/combat/damage.h"
#include "runtime/sim/combat/statuses.h"
#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/core/actor_snapshots.h"
#include "runtime/sim/core/workload.h"
#include "runtime/sim/space/search.h"
#include "runtime/sim/space/targets.h"

#include <algorithm>

namespace playbench::sim {

namespace {

ActorRef attackerOf(const World& world, const Swing& swing) {
    return swing.snapshot >= 0 ? actorOf(world, swing.snapshot)
                               : ActorRef{rowOf(world, swing.owner)};
}

/// Hits what is in the arc now, and has not been hit by this swing.
void sweep(World& world, Swing& swing, ActorRef attacker) {
    const Row origin = rowOf(world, swing.owner);
    const DamageInfo hit{.attacker = attacker.row,
                         .amount = swing.damage,
                         .origin = world.actors.position(origin),
                         .weapon = swing.weapon,
                         .snapshot = attacker.snapshot,
                         .level = swing.level};
    const std::ptrdiff_t known = std::ssize(swing.hit);
    for (const Row row :
         opponentsTouching(world, teamOf(world, attacker), hit.origin, swing.reach)) {
        const Handle handle = handleOf(world, row);
        if (row != origin &&
            dot(normalised(wayTo(world, origin, row), swing.direction), swing.direction) >=
                swing.edge &&
            !std::ranges::binary_search(swing.hit.begin(), swing.hit.begin() + known, handle) &&
            strike(world, row, hit)) {
            world.scratch.spareTargets.lend(swing.hit);
            swing.hit.push_back(handle);
        }
    }
    if (std::ssize(swing.hit) != known) {
        std::ranges::sort(swing.hit);
    }
}

std::optional<Vec2> directionOf(World& world, const Wielded& wielded,
                                const content::SwingDef& def) {
    if (Player* player = playerOf(world, wielded.owner);
        player != nullptr && world[wielded.weapon].manual) {
        player->facing = aimOf(*player);
        return player->facing;
    }
    const Row target = findTarget(world, wielded, def.range);
    return target != nobody
               ? std::optional(normalised(wayTo(world, wielded.origin, target), {1, 0}))
               : std::nullopt;
}

} // namespace

bool attack(World& world, const Wielded& wielded, const content::SwingDef& def) {
    const std::optional<Vec2> direction = directionOf(world, wielded, def);
    if (!direction) {
        return false;
    }
    Swing swing{.owner = handleOf(world, wielded.origin),
                .weapon = wielded.weapon,
                .direction = *direction,
                .reach = static_cast<float>(def.reach(wielded.context)),
                .edge = directionOfTurns(static_cast<float>(def.arc / 720)).x - 1e-5F,
                .damage = weaponDamage(world, wielded),
                .since = world.tick,
                .endsAt = world.tick + ticksOrNone(def.duration),
                .level = wielded.level};
    Event& event = emitEvent(world, EventKind::Swing, wielded.origin, swing.reach);
    event.direction = swing.direction;
    event.weapon = wielded.weapon;
    sweep(world, swing, wielded.actor());
    if (def.duration > 0 && world.swings.size() < limits::projectiles) {
        swing.snapshot = snapshotOf(world, wielded.actor());
        world.swings.push_back(std::move(swing));
    } else {
        if (def.duration > 0) {
            reportLimit(world);
        }
        world.scratch.spareTargets.takeBack(swing.hit);
    }
    return true;
}

void sweepSwings(World& world) {
    const auto isOver = [&](const Swing& swing) {
        const Row origin = rowOf(world, swing.owner);
        return world.tick >= swing.endsAt || !world.actors.isAlive(origin) ||
               (origin == attackerOf(world, swing).row && isStunned(world, origin));
    };
    for (Swing& swing : world.swings) {
        if (isOver(swing)) {
            world.scratch.spareTargets.takeBack(swing.hit);
        }
    }
    std::erase_if(world.swings, isOver);
    for (Swing& swing : world.swings) {
        sweep(world, swing, attackerOf(world, swing));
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

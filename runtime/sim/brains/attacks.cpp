#include "runtime/sim/brains/attacks.h"

#include "runtime/sim/combat/damage.h"
#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/space/targets.h"

namespace playbench::sim {

namespace {

/// Returns whether the target was there to be struck.
bool strikeInMelee(World& world, Row row, Row target, Vec2 direction) {
    if (!isInAttackRange(world, row, target) ||
        dot(normalised(wayTo(world, row, target), direction), direction) < meleeEdge) {
        return false;
    }
    strike(world, target,
           {Cause::Contact, row, statOf(world, row, EngineStat::ContactDamage),
            world.actors.position(row)});
    return true;
}

} // namespace

bool isInAttackRange(const World& world, Row row, Row target) {
    const float edge = world.actors.identity[target].isWall ? 0 : world.actors.radius[target];
    return length(wayTo(world, row, target)) - edge <=
               world[world.actors.identity[row].enemy].attackRange &&
           sees(world, row, target);
}

void rush(World& world, Row row, Row target, Vec2 direction, double speed) {
    Columns& actors = world.actors;
    const Vec2 from = actors.position(row);
    const Vec2 way = wayTo(world, row, target);
    const float reach = actors.radius[row] + actors.radius[target];
    const float along = dot(way, direction);
    // The square of half the stretch of its line on which it touches the target.
    const float touching = reach * reach - (lengthSquared(way) - along * along);
    float step = static_cast<float>(speed) * secondsPerTick;
    if (along > 0 && touching > 0 && length(way) > reach && step > along + std::sqrt(touching)) {
        step = along - std::sqrt(touching) / 2;
    }
    actors.place(row, from + direction * step);
}

bool followAttacks(World& world, Row row, Row target) {
    const Columns& actors = world.actors;
    const content::EnemyDef& enemy = world[actors.identity[row].enemy];
    if (enemy.moves.empty()) {
        return false;
    }
    Kit& kit = kitOf(world, row);
    ChargeState& attack = kit.attack;
    kit.nextMove %= static_cast<int>(enemy.moves.size());
    const content::MoveDef& move = enemy.moves[kit.nextMove];

    const auto isOver = [&](ChargePhase phase) {
        return attack.phase == phase && world.tick >= attack.until;
    };

    if (isOver(ChargePhase::Walking) && isInAttackRange(world, row, target)) {
        attack = {ChargePhase::Warning, world.tick + ticksOrNone(move.warning),
                  normalised(wayTo(world, row, target), {1, 0})};
    }
    if (isOver(ChargePhase::Warning)) {
        if (move.melee) {
            emitEvent(world, EventKind::Swing, row, enemy.attackRange).direction = attack.direction;
        }
        if (move.weapon) {
            fire(world, Wielded(world, {row}, row, *move.weapon, 1));
        }
        queueActions(world, move.action, {row, target});
        attack.phase = ChargePhase::Charging;
        attack.until = world.tick + ticksOrNone(move.rushTime);
    }
    if (attack.phase == ChargePhase::Charging && move.melee &&
        strikeInMelee(world, row, target, attack.direction)) {
        attack.until = world.tick;
    }
    if (isOver(ChargePhase::Charging)) {
        attack = {
            ChargePhase::Walking, world.tick + attackTicks(world, {row}, enemy.attackCooldown), {}};
        ++kit.nextMove;
    }
    if (attack.phase == ChargePhase::Charging) {
        rush(world, row, target, attack.direction, move.rushSpeed);
    }
    return attack.phase != ChargePhase::Walking;
}

} // namespace playbench::sim

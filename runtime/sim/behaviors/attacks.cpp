#include "runtime/sim/behaviors/attacks.h"

#include "runtime/sim/actors/stats.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/defense/targets.h"
#include "runtime/sim/scripts/triggers.h"
#include "runtime/sim/weapons/weapons.h"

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

bool followAttacks(World& world, Row row, Row target) {
    Columns& actors = world.actors;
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
            fire(world, Wielded(world, row, {.source = {SourceKind::Weapon, move.weapon->slot}}));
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
        const double speed = std::max(statOf(world, row, EngineStat::AttackSpeed), 0.01);
        attack = {ChargePhase::Walking, world.tick + ticksFor(enemy.attackCooldown / speed), {}};
        ++kit.nextMove;
    }
    if (attack.phase == ChargePhase::Charging) {
        actors.place(row,
                     actors.position(row) +
                         attack.direction * (static_cast<float>(move.rushSpeed) * secondsPerTick));
    }
    return attack.phase != ChargePhase::Walking;
}

void enterPhases(World& world, Row row, Row attacker) {
    Identity& identity = world.actors.identity[row];
    const auto& phases = world[identity.enemy].phases;
    while (identity.phases < std::ssize(phases) &&
           world.actors.health[row] <=
               phases[identity.phases].health * world.actors.maxHealth[row] + 1e-9) {
        queueActions(world, phases[identity.phases++].action, {row, attacker});
        refreshStats(world, row, HealthChange::KeepAmount);
    }
}

} // namespace playbench::sim

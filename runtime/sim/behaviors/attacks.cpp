#include "runtime/sim/behaviors/attacks.h"

#include "runtime/sim/actors/stats.h"
#include "runtime/sim/scripts/triggers.h"
#include "runtime/sim/weapons/weapons.h"

namespace playbench::sim {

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
    const Vec2 toTarget = actors.position(target) - actors.position(row);
    const auto isOver = [&](ChargePhase phase) {
        return attack.phase == phase && world.tick >= attack.until;
    };

    if (isOver(ChargePhase::Walking) &&
        length(toTarget) - actors.radius[target] <= enemy.attackRange &&
        !world.stage.walls.hides(actors.position(row), actors.position(target))) {
        attack = {ChargePhase::Warning, world.tick + ticksOrNone(move.warning),
                  normalised(toTarget, {1, 0})};
    }
    if (isOver(ChargePhase::Warning)) {
        if (move.weapon) {
            fire(world, Wielded(world, row, {.source = {SourceKind::Weapon, move.weapon->slot}}));
        }
        queueActions(world, move.action, {row, target});
        attack.phase = ChargePhase::Charging;
        attack.until = world.tick + ticksOrNone(move.rushTime);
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

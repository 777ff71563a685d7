#include "runtime/sim/combat/damage.h"

#include "runtime/sim/actors/holdings.h"
#include "runtime/sim/actors/stats.h"
#include "runtime/sim/behaviors/attacks.h"
#include "runtime/sim/defense/targets.h"
#include "runtime/sim/players/growth.h"
#include "runtime/sim/players/pickups.h"
#include "runtime/sim/scripts/triggers.h"
#include "runtime/sim/scripts/world_context.h"

#include <algorithm>
#include <functional>

namespace playbench::sim {
namespace {

void takeOut(World& world, Row row, EventKind kind) {
    world.actors.alive[row] = 0;
    emitEvent(world, kind, row, world.actors.radius[row]);
    const Identity& identity = world.actors.identity[row];
    world.livingEnemies -= identity.enemy ? 1 : 0;
    // A player's body and a fallen wall stay, to be looked at.
    if (identity.enemy || identity.defender || kind == EventKind::Vanish) {
        world.scratch.dead.push_back(row);
    }
}

/// A defender's kill pays its player. A kill by a hazard or a stray script still pays the nearest
/// player.
void reward(World& world, Row victim, Row killer) {
    const int owner = killer != nobody ? world.actors.identity[killer].owner : -1;
    const Row master = owner >= 0 ? livingBody(world, world.players[owner]) : killer;
    const Row earner = playerOf(world, master) != nullptr
                           ? master
                           : nearestPlayer(world, world.actors.position(victim));
    if (Player* player = playerOf(world, earner)) {
        ++player->kills;
        const double xp = statOf(world, victim, EngineStat::XpValue);
        dropXp(world, world.actors.position(victim), xp, earner);
        if (earner != killer && world.here()) {
            // Whatever killed it, it counts for the level's quests.
            raiseOwn(world, TriggerEvent::Kill, {earner, victim},
                     {SourceKind::Level, world.here().slot});
        }
    }
    dropLoot(world, victim, earner);
}

void kill(World& world, Row victim, const Blow& blow, double amount) {
    takeOut(world, victim, EventKind::Death);
    if (world.actors.identity[victim].enemy) {
        reward(world, victim, blow.attacker);
    } else if (const Identity& fallen = world.actors.identity[victim]; fallen.defender) {
        lose(world, rowOf(world, world.players[fallen.owner].body),
             {SourceKind::Defender, fallen.defender.slot}, 1);
    }
    if (blow.attacker != nobody) {
        raise(world, TriggerEvent::Kill, {blow.attacker, victim, amount}, blow.weapon);
    }
    raise(world, TriggerEvent::Death, {victim, blow.attacker, amount});
}

void knockBack(World& world, Row victim, const Blow& blow, Vec2 direction) {
    const Identity& identity = world.actors.identity[victim];
    const auto enemy = blow.cause == Cause::Contact && blow.attacker != nobody
                           ? world.actors.identity[blow.attacker].enemy
                           : Ref<content::EnemyDef>();
    const double given =
        blow.weapon ? world[blow.weapon].knockback : (enemy ? world[enemy].knockback : 0);
    if (given <= 0 || identity.defender || identity.isWall) {
        return;
    }
    const double speed =
        given * std::clamp(1 - statOf(world, victim, EngineStat::KnockbackResistance), 0.0, 10.0);
    if (speed > 0) {
        world.actors.pushX[victim] = direction.x * static_cast<float>(speed);
        world.actors.pushY[victim] = direction.y * static_cast<float>(speed);
    }
}

double dealtBy(const World& world, Row victim, const Blow& blow, bool critical) {
    double amount = blow.amount;
    if (blow.attacker != nobody && blow.cause != Cause::Script) {
        amount =
            world.rules().combat.damageDealt(WorldContext(world, {blow.attacker, victim, amount}));
    }
    return critical ? amount * statOf(world, blow.attacker, EngineStat::CritMultiplier) : amount;
}

double takenOf(const World& world, Row victim, const Blow& blow, double dealt) {
    return blow.amount > 0 ? world.rules().combat.damageTaken(
                                 WorldContext(world, {victim, blow.attacker, dealt}))
                           : 0;
}

} // namespace

bool canBeHurt(const World& world, Row row) {
    const Kit* kit = findKit(world, row);
    return world.actors.isAlive(row) && (kit == nullptr || world.tick >= kit->vulnerableAt) &&
           (world.actors.team[row] != Team::Players ||
            (!world.playersAreInvulnerable && isTarget(world, row)));
}

void makeInvulnerable(World& world, Row row, int ticks) {
    Kit& kit = kitOf(world, row);
    kit.vulnerableAt = std::max(kit.vulnerableAt, world.tick + ticks);
}

double damageOf(const World& world, Row victim, const Blow& blow, bool critical) {
    return takenOf(world, victim, blow, dealtBy(world, victim, blow, critical));
}

bool strike(World& world, Row victim, const Blow& blow) {
    if (blow.amount <= 0 || !canBeHurt(world, victim)) {
        return false;
    }
    const Row attacker = blow.attacker;
    const bool critical =
        attacker != nobody && blow.cause == Cause::Weapon &&
        world.random.criticals.chance(statOf(world, attacker, EngineStat::CritChance));
    const bool isAttack =
        attacker != nobody && (blow.cause == Cause::Weapon || blow.cause == Cause::Contact);
    const double dealt = dealtBy(world, victim, blow, critical);
    const double amount =
        takenOf(world, victim, blow,
                isAttack ? raiseDeal(world, {attacker, victim, dealt}, blow.weapon) : dealt);
    world.actors.health[victim] = std::max(0.0, world.actors.health[victim] - amount);

    const Vec2 direction = normalised(world.actors.position(victim) - blow.origin);
    Event& event = emitEvent(world, EventKind::Hit, victim, amount);
    event.direction = direction;
    event.weapon = blow.weapon;
    event.critical = critical;
    event.source = blow.weapon ? Source{SourceKind::Weapon, blow.weapon.slot} : blow.source;
    event.attacker = attacker != nobody ? world.actors.identity[attacker].enemy : event.attacker;
    event.hazard = blow.hazard;
    knockBack(world, victim, blow, direction);
    if (world.actors.identity[victim].player >= 0 || world.actors.identity[victim].isWall) {
        world.director.stress += std::min(1.0, amount / world.actors.maxHealth[victim]);
    }
    if (isAttack) {
        raise(world, TriggerEvent::Hit, {attacker, victim, amount}, blow.weapon);
    }
    raise(world, TriggerEvent::Hurt, {victim, attacker, amount});
    // Three hits of 0.1 should finish 0.3 health, whatever the rounding.
    if (world.actors.health[victim] < 1e-9) {
        kill(world, victim, blow, amount);
    } else if (world.actors.identity[victim].enemy) {
        enterPhases(world, victim, attacker);
    } else if (const content::PlayerDef& rules = world.rules().player;
               playerOf(world, victim) != nullptr &&
               (blow.cause == Cause::Contact ||
                (blow.cause == Cause::Weapon && rules.shotsProtect))) {
        makeInvulnerable(world, victim, ticksOrNone(rules.hitInvulnerability));
    }
    return true;
}

void heal(World& world, Row row, double amount) {
    Columns& actors = world.actors;
    const double restored = std::min(amount, actors.maxHealth[row] - actors.health[row]);
    if (actors.isAlive(row) && restored > 0) {
        actors.health[row] = std::min(actors.health[row] + amount, actors.maxHealth[row]);
        emitEvent(world, EventKind::Heal, row, restored);
    }
}

void vanish(World& world, Row row) {
    if (world.actors.isAlive(row) && world.actors.identity[row].enemy) {
        takeOut(world, row, EventKind::Vanish);
    }
}

void dismiss(World& world, Row fixture) {
    if (world.actors.isAlive(fixture)) {
        takeOut(world, fixture, EventKind::Vanish);
    }
}

void removeDeadEnemies(World& world) {
    // From the back, so that the row which fills a gap is never one of the dead.
    std::ranges::sort(world.scratch.dead, std::greater());
    for (const Row row : world.scratch.dead) {
        removeActor(world, row);
    }
    if (!world.scratch.dead.empty()) {
        std::erase_if(world.fixtures,
                      [&](Handle fixture) { return rowOf(world, fixture) == nobody; });
        world.scratch.grid.invalidate();
    }
    world.scratch.dead.clear();
}

} // namespace playbench::sim

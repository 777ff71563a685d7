#include "runtime/sim/combat/damage.h"

#include "runtime/sim/actors/stats.h"
#include "runtime/sim/behaviors/attacks.h"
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
    if (world.actors.identity[row].enemy) {
        --world.livingEnemies;
        world.scratch.dead.push_back(row);
    }
}

/// A kill by a hazard or a stray script still pays the nearest player.
void reward(World& world, Row victim, Row killer) {
    const Row earner = playerOf(world, killer) != nullptr
                           ? killer
                           : nearestPlayer(world, world.actors.position(victim));
    if (Player* player = playerOf(world, earner)) {
        ++player->kills;
        const double xp = statOf(world, victim, EngineStat::XpValue);
        dropXp(world, world.actors.position(victim), xp, earner);
        if (earner != killer) {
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
    }
    if (blow.attacker != nobody) {
        raise(world, TriggerEvent::Kill, {blow.attacker, victim, amount}, blow.weapon);
    }
    raise(world, TriggerEvent::Death, {victim, blow.attacker, amount});
}

void knockBack(World& world, Row victim, const Blow& blow, Vec2 direction) {
    const double resistance = statOf(world, victim, EngineStat::KnockbackResistance);
    const double speed = world[blow.weapon].knockback * std::clamp(1 - resistance, 0.0, 10.0);
    if (speed > 0) {
        world.actors.pushX[victim] = direction.x * static_cast<float>(speed);
        world.actors.pushY[victim] = direction.y * static_cast<float>(speed);
    }
}

} // namespace

bool canBeHurt(const World& world, Row row) {
    const Kit* kit = findKit(world, row);
    return world.actors.isAlive(row) && (kit == nullptr || world.tick >= kit->vulnerableAt) &&
           (!world.playersAreInvulnerable || world.actors.identity[row].player < 0);
}

void makeInvulnerable(World& world, Row row, int ticks) {
    Kit& kit = kitOf(world, row);
    kit.vulnerableAt = std::max(kit.vulnerableAt, world.tick + ticks);
}

double damageOf(const World& world, Row victim, const Blow& blow, bool critical) {
    const content::CombatDef& rules = world.rules().combat;
    double amount = blow.amount;
    if (blow.attacker != nobody && blow.cause != Cause::Script) {
        amount = rules.damageDealt(WorldContext(world, {blow.attacker, victim, amount}));
    }
    if (critical) {
        amount *= statOf(world, blow.attacker, EngineStat::CritMultiplier);
    }
    return blow.amount > 0 ? rules.damageTaken(WorldContext(world, {victim, blow.attacker, amount}))
                           : 0;
}

bool strike(World& world, Row victim, const Blow& blow) {
    if (blow.amount <= 0 || !canBeHurt(world, victim)) {
        return false;
    }
    const Row attacker = blow.attacker;
    const bool critical =
        attacker != nobody && blow.cause == Cause::Weapon &&
        world.random.criticals.chance(statOf(world, attacker, EngineStat::CritChance));
    const double amount = damageOf(world, victim, blow, critical);
    world.actors.health[victim] = std::max(0.0, world.actors.health[victim] - amount);

    const Vec2 direction = normalised(world.actors.position(victim) - blow.origin);
    Event& event = emitEvent(world, EventKind::Hit, victim, amount);
    event.direction = direction;
    event.weapon = blow.weapon;
    event.critical = critical;
    if (blow.weapon) {
        knockBack(world, victim, blow, direction);
    }
    if (attacker != nobody && (blow.cause == Cause::Weapon || blow.cause == Cause::Contact)) {
        raise(world, TriggerEvent::Hit, {attacker, victim, amount}, blow.weapon);
    }
    raise(world, TriggerEvent::Hurt, {victim, attacker, amount});
    // Three hits of 0.1 should finish 0.3 health, whatever the rounding.
    if (world.actors.health[victim] < 1e-9) {
        kill(world, victim, blow, amount);
    } else if (world.actors.identity[victim].enemy) {
        enterPhases(world, victim, attacker);
    } else if (const content::PlayerDef& rules = world.rules().player;
               blow.cause == Cause::Contact ||
               (blow.cause == Cause::Weapon && rules.shotsProtect)) {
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

void removeDeadEnemies(World& world) {
    // From the back, so that the row which fills a gap is never one of the dead.
    std::ranges::sort(world.scratch.dead, std::greater());
    for (const Row row : world.scratch.dead) {
        removeActor(world, row);
    }
    world.scratch.dead.clear();
}

} // namespace playbench::sim

#include "runtime/sim/combat/damage.h"

#include "runtime/sim/combat/rewards/drops.h"
#include "runtime/sim/core/actor_snapshots.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/core/world_context.h"
#include "runtime/sim/space/search.h"
#include "runtime/sim/space/targets.h"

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
Row earnerOf(const World& world, Row victim, ActorRef killer) {
    const int owner = killer.exists() ? identityOf(world, killer).owner : -1;
    const Row master = owner >= 0 ? livingBody(world, world.players[owner]) : killer.row;
    return playerOf(world, master) != nullptr ? master
                                              : nearestPlayer(world, world.actors.position(victim));
}

void reward(World& world, Row victim, Row killer, Row earner) {
    if (Player* player = playerOf(world, earner)) {
        ++player->kills;
        const double xp = statOf(world, victim, EngineStat::XpValue);
        dropXp(world, world.actors.position(victim), xp, earner);
        if (const auto place = surroundingsOf(world, *player); place && earner != killer) {
            // Whatever killed it, it counts for the level's quests.
            raiseOwn(world, TriggerEvent::Kill, {earner, victim}, {SourceKind::Level, place.slot});
        }
    }
    dropLoot(world, victim, earner);
}

/// The hit as the attacker's triggers see it.
ScriptArguments attackersView(const World& world, Row victim, const DamageInfo& hit,
                              double amount) {
    int level = hit.level;
    if (level == 0 && hit.weapon && hit.attacker != nobody) {
        level = levelOf(world, hit.attacker, {SourceKind::Weapon, hit.weapon.slot});
    }
    return {.self = hit.attacker,
            .other = victim,
            .amount = amount,
            .level = std::max(1, level),
            .selfSnapshot = hit.snapshot};
}

ScriptArguments victimsView(Row victim, const DamageInfo& hit, double amount) {
    return {.self = victim, .other = hit.attacker, .amount = amount, .otherSnapshot = hit.snapshot};
}

void kill(World& world, Row victim, const DamageInfo& hit, double amount) {
    takeOut(world, victim, EventKind::Death);
    ScriptArguments death = victimsView(victim, hit, amount);
    if (const Identity& fallen = world.actors.identity[victim]; fallen.enemy) {
        death.happensOnce = fallen.staysUntilKilled();
        death.earner = earnerOf(world, victim, hit.actor());
        reward(world, victim, hit.attacker, death.earner);
    } else if (fallen.defender) {
        lose(world, rowOf(world, world.players[fallen.owner].body),
             {SourceKind::Defender, fallen.defender.slot}, 1);
    }
    if (hit.actor().exists()) {
        // A kill counts for the killer as it is now, with what it has gained since it fired.
        ScriptArguments deed = attackersView(world, victim, hit, amount);
        deed.selfSnapshot = latestOf(hit.actor()).snapshot;
        raise(world, TriggerEvent::Kill, deed, hit.weapon);
    }
    raise(world, TriggerEvent::Death, death);
}

void knockBack(World& world, Row victim, const DamageInfo& hit, Vec2 direction) {
    const auto enemy = hit.cause == Cause::Contact && hit.attacker != nobody
                           ? world.actors.identity[hit.attacker].enemy
                           : Ref<content::EnemyDef>();
    push(world, victim, direction,
         hit.weapon ? world[hit.weapon].knockback : (enemy ? world[enemy].knockback : 0));
}

double dealtBy(const World& world, Row victim, const DamageInfo& hit, bool critical) {
    double amount = hit.amount;
    if (hit.actor().exists() && hit.cause != Cause::Script) {
        amount = world.rules().combat.damageDealt(WorldContext(world, {.self = hit.attacker,
                                                                       .other = victim,
                                                                       .amount = amount,
                                                                       .selfSnapshot = hit.snapshot,
                                                                       .isFrozen = true}));
    }
    return critical ? amount * statOf(world, hit.actor(), EngineStat::CritMultiplier) : amount;
}

/// A weapon of no damage may still get some from the mode's formula or from a `deal` trigger.
bool isHarmless(const DamageInfo& hit, double dealt) {
    return hit.amount <= 0 && (hit.cause != Cause::Weapon || dealt <= 0);
}

double takenOf(const World& world, Row victim, const DamageInfo& hit, double dealt) {
    ScriptArguments arguments = victimsView(victim, hit, dealt);
    arguments.isFrozen = true;
    return isHarmless(hit, dealt)
               ? 0
               : world.rules().combat.damageTaken(WorldContext(world, arguments));
}

Event& emitHit(World& world, Row victim, const DamageInfo& hit, double amount) {
    Event& event = emitEvent(world, EventKind::Hit, victim, amount);
    event.direction = normalised(world.actors.position(victim) - hit.origin);
    event.weapon = hit.weapon;
    event.source = hit.weapon ? Source{SourceKind::Weapon, hit.weapon.slot} : hit.source;
    event.attacker = hit.actor().exists() ? identityOf(world, hit.actor()).enemy : event.attacker;
    event.hazard = hit.hazard;
    return event;
}

/// A weapon that only pushes, or only has `hit` triggers, hurts nobody.
void touchHarmlessly(World& world, Row victim, const DamageInfo& hit) {
    world.actors.identity[victim].wakeRange = 0;
    knockBack(world, victim, hit, normalised(world.actors.position(victim) - hit.origin));
    if (hit.actor().exists()) {
        raise(world, TriggerEvent::Hit, attackersView(world, victim, hit, 0), hit.weapon);
    }
}

} // namespace

void enterPhases(World& world, Row row, Row attacker) {
    Identity& identity = world.actors.identity[row];
    const auto& phases = world[identity.enemy].phases;
    // The maximum as it was at the hit, so that a phase which raises it does not set off the next.
    const double maxHealth = world.actors.maxHealth[row];
    while (identity.phases < std::ssize(phases) &&
           world.actors.health[row] <= phases[identity.phases].health * maxHealth + 1e-9) {
        queueActions(world, phases[identity.phases++].action,
                     {.self = row, .other = attacker, .happensOnce = identity.staysUntilKilled()});
        refreshStats(world, row, HealthChange::KeepAmount);
    }
}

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

double damageOf(const World& world, Row victim, const DamageInfo& hit, bool critical) {
    return takenOf(world, victim, hit, dealtBy(world, victim, hit, critical));
}

bool strike(World& world, Row victim, const DamageInfo& hit) {
    ++world.scratch.work.hits;
    if ((hit.amount <= 0 && hit.cause != Cause::Weapon) || !canBeHurt(world, victim)) {
        return false;
    }
    const bool hasAttacker = hit.actor().exists();
    const bool critical =
        hasAttacker && hit.cause == Cause::Weapon &&
        world.random.criticals.chance(statOf(world, hit.actor(), EngineStat::CritChance));
    const bool isAttack =
        hasAttacker && (hit.cause == Cause::Weapon || hit.cause == Cause::Contact);
    double amount = dealtBy(world, victim, hit, critical);
    if (isAttack) {
        amount = raiseDeal(world, attackersView(world, victim, hit, amount), hit.weapon);
    }
    if (isHarmless(hit, amount)) {
        touchHarmlessly(world, victim, hit);
        return true;
    }
    amount = takenOf(world, victim, hit, amount);
    world.actors.health[victim] = std::max(0.0, world.actors.health[victim] - amount);
    world.actors.identity[victim].wakeRange = 0;

    Event& event = emitHit(world, victim, hit, amount);
    event.critical = critical;
    knockBack(world, victim, hit, event.direction);
    if (world.actors.identity[victim].player >= 0 || world.actors.identity[victim].isWall) {
        world.director.stress += std::min(1.0, amount / world.actors.maxHealth[victim]);
    }
    if (isAttack) {
        raise(world, TriggerEvent::Hit, attackersView(world, victim, hit, amount), hit.weapon);
    }
    raise(world, TriggerEvent::Hurt, victimsView(victim, hit, amount));
    // Three hits of 0.1 should finish 0.3 health, whatever the rounding.
    if (world.actors.health[victim] < 1e-9) {
        kill(world, victim, hit, amount);
    } else if (world.actors.identity[victim].enemy) {
        enterPhases(world, victim, hit.attacker);
    } else if (const content::PlayerDef& rules = world.rules().player;
               playerOf(world, victim) != nullptr &&
               (hit.cause == Cause::Contact ||
                (hit.cause == Cause::Weapon && rules.shotsProtect))) {
        makeInvulnerable(world, victim, ticksOrNone(rules.hitInvulnerability));
    }
    return true;
}

void push(World& world, Row row, Vec2 direction, double speed) {
    const Identity& identity = world.actors.identity[row];
    if (speed <= 0 || identity.defender || identity.isWall) {
        return;
    }
    speed *= std::clamp(1 - statOf(world, row, EngineStat::KnockbackResistance), 0.0, 10.0);
    if (speed > 0) {
        world.actors.pushX[row] = direction.x * static_cast<float>(speed);
        world.actors.pushY[row] = direction.y * static_cast<float>(speed);
    }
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

void dismiss(World& world, Row structure) {
    if (world.actors.isAlive(structure)) {
        takeOut(world, structure, EventKind::Vanish);
    }
}

void removeDeadEnemies(World& world) {
    // From the back, so that the row which fills a gap is never one of the dead.
    std::ranges::sort(world.scratch.dead, std::greater());
    for (const Row row : world.scratch.dead) {
        removeActor(world, row);
    }
    if (!world.scratch.dead.empty()) {
        std::erase_if(world.structures,
                      [&](Handle structure) { return rowOf(world, structure) == nobody; });
        world.scratch.grid.invalidate();
    }
    world.scratch.dead.clear();
}

} // namespace playbench::sim

#include "runtime/sim/combat/damage.h"

#include "runtime/sim/actors/makers.h"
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
Row earnerOf(const World& world, Row victim, Party killer) {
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

/// The blow as the attacker's triggers see it.
Occasion attackersView(const World& world, Row victim, const Blow& blow, double amount) {
    int level = blow.level;
    if (level == 0 && blow.weapon && blow.attacker != nobody) {
        level = levelOf(world, blow.attacker, {SourceKind::Weapon, blow.weapon.slot});
    }
    return {.self = blow.attacker,
            .other = victim,
            .amount = amount,
            .level = std::max(1, level),
            .selfMaker = blow.maker};
}

Occasion victimsView(Row victim, const Blow& blow, double amount) {
    return {.self = victim, .other = blow.attacker, .amount = amount, .otherMaker = blow.maker};
}

void kill(World& world, Row victim, const Blow& blow, double amount) {
    takeOut(world, victim, EventKind::Death);
    Occasion death = victimsView(victim, blow, amount);
    if (const Identity& fallen = world.actors.identity[victim]; fallen.enemy) {
        death.happensOnce = fallen.staysUntilKilled();
        death.earner = earnerOf(world, victim, blow.party());
        reward(world, victim, blow.attacker, death.earner);
    } else if (fallen.defender) {
        lose(world, rowOf(world, world.players[fallen.owner].body),
             {SourceKind::Defender, fallen.defender.slot}, 1);
    }
    if (blow.party().exists()) {
        // A kill counts for the killer as it is now, with what it has gained since it fired.
        Occasion deed = attackersView(world, victim, blow, amount);
        deed.selfMaker = latestOf(blow.party()).maker;
        raise(world, TriggerEvent::Kill, deed, blow.weapon);
    }
    raise(world, TriggerEvent::Death, death);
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
    if (blow.party().exists() && blow.cause != Cause::Script) {
        amount = world.rules().combat.damageDealt(WorldContext(world, {.self = blow.attacker,
                                                                       .other = victim,
                                                                       .amount = amount,
                                                                       .selfMaker = blow.maker,
                                                                       .isFrozen = true}));
    }
    return critical ? amount * statOf(world, blow.party(), EngineStat::CritMultiplier) : amount;
}

/// A weapon of no damage may still get some from the mode's formula or from a `deal` trigger.
bool isHarmless(const Blow& blow, double dealt) {
    return blow.amount <= 0 && (blow.cause != Cause::Weapon || dealt <= 0);
}

double takenOf(const World& world, Row victim, const Blow& blow, double dealt) {
    Occasion occasion = victimsView(victim, blow, dealt);
    occasion.isFrozen = true;
    return isHarmless(blow, dealt)
               ? 0
               : world.rules().combat.damageTaken(WorldContext(world, occasion));
}

Event& emitHit(World& world, Row victim, const Blow& blow, double amount) {
    Event& event = emitEvent(world, EventKind::Hit, victim, amount);
    event.direction = normalised(world.actors.position(victim) - blow.origin);
    event.weapon = blow.weapon;
    event.source = blow.weapon ? Source{SourceKind::Weapon, blow.weapon.slot} : blow.source;
    event.attacker = blow.party().exists() ? identityOf(world, blow.party()).enemy : event.attacker;
    event.hazard = blow.hazard;
    return event;
}

/// A weapon that only pushes, or only has `hit` triggers, hurts nobody.
void touchHarmlessly(World& world, Row victim, const Blow& blow) {
    world.actors.identity[victim].wakeRange = 0;
    knockBack(world, victim, blow, normalised(world.actors.position(victim) - blow.origin));
    if (blow.party().exists()) {
        raise(world, TriggerEvent::Hit, attackersView(world, victim, blow, 0), blow.weapon);
    }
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
    ++world.scratch.work.hits;
    if ((blow.amount <= 0 && blow.cause != Cause::Weapon) || !canBeHurt(world, victim)) {
        return false;
    }
    const bool hasAttacker = blow.party().exists();
    const bool critical =
        hasAttacker && blow.cause == Cause::Weapon &&
        world.random.criticals.chance(statOf(world, blow.party(), EngineStat::CritChance));
    const bool isAttack =
        hasAttacker && (blow.cause == Cause::Weapon || blow.cause == Cause::Contact);
    double amount = dealtBy(world, victim, blow, critical);
    if (isAttack) {
        amount = raiseDeal(world, attackersView(world, victim, blow, amount), blow.weapon);
    }
    if (isHarmless(blow, amount)) {
        touchHarmlessly(world, victim, blow);
        return true;
    }
    amount = takenOf(world, victim, blow, amount);
    world.actors.health[victim] = std::max(0.0, world.actors.health[victim] - amount);
    world.actors.identity[victim].wakeRange = 0;

    Event& event = emitHit(world, victim, blow, amount);
    event.critical = critical;
    knockBack(world, victim, blow, event.direction);
    if (world.actors.identity[victim].player >= 0 || world.actors.identity[victim].isWall) {
        world.director.stress += std::min(1.0, amount / world.actors.maxHealth[victim]);
    }
    if (isAttack) {
        raise(world, TriggerEvent::Hit, attackersView(world, victim, blow, amount), blow.weapon);
    }
    raise(world, TriggerEvent::Hurt, victimsView(victim, blow, amount));
    // Three hits of 0.1 should finish 0.3 health, whatever the rounding.
    if (world.actors.health[victim] < 1e-9) {
        kill(world, victim, blow, amount);
    } else if (world.actors.identity[victim].enemy) {
        enterPhases(world, victim, blow.attacker);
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

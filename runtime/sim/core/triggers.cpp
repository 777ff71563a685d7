#include "runtime/sim/core/triggers.h"

#include "runtime/base/limits.h"
#include "runtime/sim/core/actor_snapshots.h"
#include "runtime/sim/core/workload.h"
#include "runtime/sim/core/world_context.h"

#include <algorithm>

namespace playbench::sim {
namespace {

/// Returns false if a limit left it out.
bool queue(World& world, PendingScript script) {
    Scratch& scratch = world.scratch;
    // Each actor dies only once, and what it leaves behind may be needed to win.
    const bool isDeath = script.trigger != nullptr && script.trigger->on == TriggerEvent::Death;
    if (scratch.depth >= limits::triggerChain ||
        scratch.triggersRun >= limits::triggersPerTick + (isDeath ? limits::livingEnemies : 0)) {
        reportLimit(world);
        return false;
    }
    ++scratch.triggersRun;
    script.depth = scratch.depth + 1;
    scratch.pending.push_back(script);
    return true;
}

/// Queues the triggers of one of `arguments.self`'s powers for which `wanted(trigger)` holds.
template <class Wanted>
void queueTriggers(World& world, const Power& power, const ScriptArguments& arguments,
                   Wanted wanted) {
    for (const content::TriggerDef& trigger : *power.triggers) {
        if (wanted(trigger)) {
            queue(world, {&trigger, &trigger.action, argumentsFor(world, power, arguments)});
        }
    }
}

/// The attacker's powers that take part in a hit. Of weapons that is only the one that hit, whether
/// or not it is carried, at `arguments.level`.
template <class Visit>
void forEachPowerInHit(const World& world, const ScriptArguments& arguments,
                       Ref<content::WeaponDef> weapon, Visit visit) {
    if (weapon) {
        visit(powerOf(world, {SourceKind::Weapon, weapon.slot}, arguments.level, 0));
    }
    forEachPower(world, arguments.selfActor(), [&](Power power) {
        if (power.source.kind != SourceKind::Weapon) {
            // The hit is the attacker's own, whoever gave it a status effect.
            power.snapshot = -1;
            visit(power);
        }
    });
}

} // namespace

ScriptArguments argumentsFor(const World& world, const Power& power, ScriptArguments arguments) {
    arguments.level = power.level;
    arguments.source = power.source;
    const ActorSnapshot* snapshot =
        power.snapshot >= 0 ? &world.snapshots.all[power.snapshot] : nullptr;
    if (!arguments.otherActor().exists()) {
        arguments.other = rowOf(world, power.giver);
        arguments.otherSnapshot =
            snapshot != nullptr && snapshot->identity.handle == power.giver ? power.snapshot : -1;
    }
    if (snapshot != nullptr && snapshot->team != teamOf(world, arguments.selfActor())) {
        // What an enemy's death gives a player is a reward.
        const bool isReward = snapshot->team == Team::Enemies && snapshot->health <= 0;
        arguments.author = isReward ? -1 : power.snapshot;
    }
    return arguments;
}

void raise(World& world, TriggerEvent event, const ScriptArguments& arguments,
           Ref<content::WeaponDef> weapon) {
    const auto queueOf = [&](const Power& power) {
        queueTriggers(world, power, arguments,
                      [&](const content::TriggerDef& trigger) { return trigger.on == event; });
    };
    if (event == TriggerEvent::Hit || event == TriggerEvent::Kill) {
        forEachPowerInHit(world, arguments, weapon, queueOf);
    } else {
        forEachPower(world, arguments.self, queueOf);
    }
}

double raiseDeal(World& world, ScriptArguments arguments, Ref<content::WeaponDef> weapon) {
    arguments.isFrozen = true;
    forEachPowerInHit(world, arguments, weapon, [&](const Power& power) {
        for (const content::TriggerDef& trigger : *power.triggers) {
            arguments.level = power.level;
            arguments.source = power.source;
            if (trigger.on != TriggerEvent::Deal ||
                !trigger.condition(WorldContext(world, arguments)) ||
                !world.random.scripts.chance(trigger.chance)) {
                continue;
            }
            for (const script::Action& action : trigger.action) {
                if (action.verb == script::Verb::SetDamage) {
                    const double amount = action.amount->evaluate(WorldContext(world, arguments));
                    arguments.amount = amount > 0 ? std::min(amount, 1e9) : 0;
                }
            }
            ScriptArguments afterwards = arguments;
            afterwards.isFrozen = false;
            queueActions(world, trigger.action, afterwards);
        }
    });
    return arguments.amount;
}

void raiseOwn(World& world, TriggerEvent event, const ScriptArguments& arguments, Source source) {
    ScriptArguments own = arguments;
    own.source = source;
    own.level = std::max(1, levelOf(world, arguments.self, source));
    for (const content::TriggerDef& trigger : *powerOf(world, source, 1, 0).triggers) {
        if (trigger.on == event) {
            queue(world, {&trigger, &trigger.action, own});
        }
    }
}

void raiseGain(World& world, Row row, const Holding& held, int firstLevel) {
    const Power power = powerOf(world, held, held.level);
    // A gain has no `other`, so that a bare `stun` or `damage` is about the holder.
    ScriptArguments arguments{
        .self = row, .source = held.source, .author = argumentsFor(world, power, {row}).author};
    const auto& triggers = *power.triggers;
    bool goesOn = std::ranges::count(triggers, TriggerEvent::Gain, &content::TriggerDef::on) != 0;
    for (int level = firstLevel; goesOn && level <= held.level; ++level) {
        for (const content::TriggerDef& trigger : triggers) {
            if (goesOn && trigger.on == TriggerEvent::Gain) {
                arguments.level = level;
                goesOn = queue(world, {&trigger, &trigger.action, arguments});
            }
        }
    }
}

void raiseArrival(World& world, Row row) {
    raise(world, TriggerEvent::Gain, {.self = row, .isArrival = true});
}

void raiseForPlayers(World& world, TriggerEvent event) {
    for (const Player& player : world.players) {
        if (const Row row = livingBody(world, player); row != nobody) {
            raise(world, event, {row});
        }
    }
}

void raiseIntervalTriggers(World& world) {
    for (const Kit& kit : world.kits) {
        int& quietUntil = kit.quietUntil.value;
        const Row row = world.tick >= quietUntil ? rowOf(world, kit.owner) : nobody;
        if (!world.actors.isAlive(row)) {
            continue;
        }
        // A defender also has triggers from what its player holds.
        quietUntil = world.actors.identity[row].defender ? 0 : std::numeric_limits<int>::max();
        const bool isWaiting = world.actors.identity[row].isWaiting();
        forEachPower(world, row, [&](const Power& power) {
            queueTriggers(world, power, {row}, [&](const content::TriggerDef& trigger) {
                if (trigger.on != TriggerEvent::Interval) {
                    return false;
                }
                const int period = ticksFor(trigger.every);
                const int age = world.tick - power.since;
                quietUntil = std::min(quietUntil, world.tick + period - age % period);
                return age > 0 && age % period == 0 &&
                       (!isWaiting || power.source.kind == SourceKind::Status);
            });
        });
    }
}

void queueActions(World& world, const script::Actions& actions, const ScriptArguments& arguments) {
    queue(world, {nullptr, &actions, arguments});
}

} // namespace playbench::sim

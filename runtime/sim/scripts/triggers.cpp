#include "runtime/sim/scripts/triggers.h"

#include "runtime/base/limits.h"
#include "runtime/sim/actors/holdings.h"
#include "runtime/sim/scripts/actions.h"
#include "runtime/sim/scripts/world_context.h"

namespace playbench::sim {
namespace {

void queue(World& world, PendingScript script) {
    Scratch& scratch = world.scratch;
    if (scratch.depth >= limits::triggerChain || scratch.triggersRun >= limits::triggersPerTick) {
        if (world.events.empty() || world.events.back().kind != EventKind::LimitReached) {
            emitEvent(world, EventKind::LimitReached);
        }
        return;
    }
    ++scratch.triggersRun;
    script.depth = scratch.depth + 1;
    scratch.pending.push_back(script);
}

/// Queues the triggers on `event` for which `wanted(power, trigger)` holds.
template <class Wanted>
void queueTriggers(World& world, TriggerEvent event, const Occasion& occasion, Wanted wanted) {
    forEachPower(world, occasion.self, [&](const Power& power) {
        for (const content::TriggerDef& trigger : *power.triggers) {
            if (trigger.on == event && wanted(power, trigger)) {
                Occasion own = occasion;
                own.other = occasion.other != nobody ? occasion.other : rowOf(world, power.giver);
                own.level = power.level;
                own.source = power.source;
                queue(world, {&trigger, &trigger.action, own});
            }
        }
    });
}

/// A weapon's own triggers answer only to that weapon.
bool answersTo(const Power& power, Ref<content::WeaponDef> weapon) {
    return power.source.kind != SourceKind::Weapon || power.source.slot == weapon.slot;
}

} // namespace

void raise(World& world, TriggerEvent event, const Occasion& occasion,
           Ref<content::WeaponDef> weapon) {
    const bool byWeapon = event == TriggerEvent::Hit || event == TriggerEvent::Kill;
    queueTriggers(world, event, occasion, [&](const Power& power, const auto& /*trigger*/) {
        return !byWeapon || answersTo(power, weapon);
    });
}

double raiseDeal(World& world, Occasion occasion, Ref<content::WeaponDef> weapon) {
    forEachPower(world, occasion.self, [&](const Power& power) {
        for (const content::TriggerDef& trigger : *power.triggers) {
            occasion.level = power.level;
            occasion.source = power.source;
            if (trigger.on != TriggerEvent::Deal || !answersTo(power, weapon) ||
                !trigger.condition(WorldContext(world, occasion)) ||
                !world.random.scripts.chance(trigger.chance)) {
                continue;
            }
            for (const script::Action& action : trigger.action) {
                if (action.verb == script::Verb::SetDamage) {
                    const double amount = action.amount->evaluate(WorldContext(world, occasion));
                    occasion.amount = amount > 0 ? std::min(amount, 1e9) : 0;
                }
            }
            queueActions(world, trigger.action, occasion);
        }
    });
    return occasion.amount;
}

void raiseOwn(World& world, TriggerEvent event, const Occasion& occasion, Source source) {
    Occasion own = occasion;
    own.source = source;
    own.level = std::max(1, levelOf(world, occasion.self, source));
    for (const content::TriggerDef& trigger : *powerOf(world, source, 1, 0).triggers) {
        if (trigger.on == event) {
            queue(world, {&trigger, &trigger.action, own});
        }
    }
}

void raiseArrival(World& world, Row row) {
    raise(world, TriggerEvent::Gain, {row});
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
        queueTriggers(world, TriggerEvent::Interval, {row},
                      [&](const Power& power, const content::TriggerDef& trigger) {
                          const int period = ticksFor(trigger.every);
                          const int age = world.tick - power.since;
                          quietUntil = std::min(quietUntil, world.tick + period - age % period);
                          return age > 0 && age % period == 0;
                      });
    }
}

void queueActions(World& world, const script::Actions& actions, const Occasion& occasion) {
    queue(world, {nullptr, &actions, occasion});
}

void runTriggers(World& world) {
    Scratch& scratch = world.scratch;
    // By position and by copy, because running a script can make the queue grow.
    for (std::size_t next = 0; next != scratch.pending.size(); ++next) {
        const PendingScript script = scratch.pending[next];
        scratch.depth = script.depth;
        if (script.trigger == nullptr ||
            (script.trigger->condition(WorldContext(world, script.occasion)) &&
             world.random.scripts.chance(script.trigger->chance))) {
            perform(world, *script.actions, script.occasion);
        }
    }
    scratch.pending.clear();
    scratch.depth = 0;
}

} // namespace playbench::sim

#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

using script::TriggerEvent;

struct Power;

/// The arguments as the scripts of one of `self`'s powers see it.
ScriptArguments argumentsFor(const World& world, const Power& power, ScriptArguments arguments);

/// Queues the triggers of `arguments.self` for an event. A weapon's own hit and kill triggers
/// answer only to that weapon, whose level is `arguments.level`.
void raise(World& world, TriggerEvent event, const ScriptArguments& arguments,
           Ref<content::WeaponDef> weapon = {});

/// Runs `set_damage` in the attacker's `deal` triggers at once, queues their other actions, and
/// returns the damage.
double raiseDeal(World& world, ScriptArguments arguments, Ref<content::WeaponDef> weapon);

/// Queues only the triggers of one source, also of an item that is not in use.
void raiseOwn(World& world, TriggerEvent event, const ScriptArguments& arguments, Source source);

/// Queues the `gain` triggers of a holding, for each of its levels from `firstLevel` on.
void raiseGain(World& world, Row row, const Holding& held, int firstLevel);

/// Queues the `gain` triggers of what a new actor is.
void raiseArrival(World& world, Row row);

/// Raises an event for every living player.
void raiseForPlayers(World& world, TriggerEvent event);

void raiseIntervalTriggers(World& world);

void queueActions(World& world, const script::Actions& actions, const ScriptArguments& arguments);

} // namespace playbench::sim

#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// Adds a stack and starts the duration again. Reaching the cap runs `at_cap`, if there is one,
/// and clears the stacks.
void applyStatus(World& world, Row row, Ref<content::StatusEffectDef> status, Row giver);
/// The same by a giver who may be gone. `snapshot` is of the actor whose script applies it.
void applyStatus(World& world, Row row, Ref<content::StatusEffectDef> status, Handle giver,
                 int snapshot);

void clearStatus(World& world, Row row, Ref<content::StatusEffectDef> status);

void expireStatuses(World& world);

/// Keeps an actor from moving and attacking.
void stun(World& world, Row row, double seconds);
bool isStunned(const World& world, Row row);

} // namespace playbench::sim

#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// The first of the mode's recipes that the player can make and has not been offered, or none.
Ref<content::EvolutionDef> readyRecipe(const World& world, int player);

/// Replaces the weapon by the result, at the same level and with what is left of its cooldown, and
/// uses up a second weapon.
void evolve(World& world, int player, Ref<content::EvolutionDef> recipe);

/// After holdings have changed: offers or makes what is ready, as the mode says.
void deliverEvolutions(World& world);

} // namespace playbench::sim

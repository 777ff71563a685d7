#pragma once

#include "runtime/bots/skill.h"
#include "runtime/sim/core/state/world.h"

namespace playbench::bots {

/// Whether the bag holds better equipment, or a remedy that is needed now.
bool wantsInventory(const sim::World& world, sim::Row body);

/// The option to take in an inventory or a trade. It never sells, and judges equipment by price.
int outfit(const sim::World& world, const sim::Offer& offer);

/// The same in a camp: any skill, or gear for a free slot, while the bank lasts.
int shopInCamp(const sim::World& world, const sim::Offer& offer, const Skill& skill,
               RandomStream& random);

} // namespace playbench::bots

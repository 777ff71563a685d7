#pragma once

#include "runtime/sim/world.h"

namespace playbench::bots {

/// Whether the bag holds better equipment, or a remedy that is needed now.
bool wantsInventory(const sim::World& world, sim::Row body);

/// The option to take in an inventory or a trade. It never sells, and judges equipment by price.
int outfit(const sim::World& world, const sim::Offer& offer);

} // namespace playbench::bots

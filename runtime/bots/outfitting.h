#pragma once

#include "runtime/bots/seat.h"
#include "runtime/bots/skill.h"

namespace playbench::bots {

/// Whether the bag holds better equipment, or a remedy that is needed now.
bool wantsInventory(const Seat& seat);

/// The option to take in an inventory or a trade. It never sells, and judges equipment by price.
int outfit(const Seat& seat, const sim::Offer& offer);

/// The same in a camp: any skill, or gear for a free slot, while the bank lasts.
int shopInCamp(const Seat& seat, const sim::Offer& offer, const Skill& skill, RandomStream& random);

} // namespace playbench::bots

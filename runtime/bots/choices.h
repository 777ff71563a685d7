#pragma once

#include "runtime/bots/seat.h"
#include "runtime/bots/skill.h"

namespace playbench::bots {

/// The product of the skill's preferences for a record, the weapon that it gives, and their tags.
double preferenceFor(const Seat& seat, sim::Source source, const Skill& skill);

/// The option to take among cards or in a shop.
int pickOption(const Seat& seat, const sim::Offer& offer, const Skill& skill, RandomStream& random);

} // namespace playbench::bots

#pragma once

#include "runtime/bots/skill.h"
#include "runtime/sim/core/state/world.h"

namespace playbench::bots {

/// The product of the skill's preferences for a record, the weapon that it gives, and their tags.
double preferenceFor(const sim::World& world, sim::Source source, const Skill& skill);

/// The option to take among cards or in a shop.
int pickOption(const sim::World& world, const sim::Offer& offer, const Skill& skill,
               RandomStream& random);

} // namespace playbench::bots

#pragma once

#include "runtime/bots/seat.h"
#include "runtime/bots/skill.h"

namespace playbench::bots {

/// With no enemy near, a bot decides at least this often.
constexpr int walkingTicks = 10;

/// Keeps enemies within reach of the player's weapons but out of touch, gathers pickups when it is
/// safe, and dashes when cornered. With a waypoint it heads there while no enemy is close.
sim::Input chooseInput(const Seat& seat, const Skill& skill, std::optional<Vec2> waypoint = {});

} // namespace playbench::bots

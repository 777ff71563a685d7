#pragma once

#include "runtime/player/screens/menu.h"
#include "runtime/sim/world.h"

namespace playbench::player {

/// The screen that stands in front of the game for a player, if any: pause, results or an offer.
std::optional<Menu> menuFor(const sim::World& world, int player, bool isPaused);

} // namespace playbench::player

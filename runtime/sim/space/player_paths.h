#pragma once

#include "runtime/sim/core/state/world.h"

/// The spots that a fast player passes within one tick, so that nothing on the way is skipped.
namespace playbench::sim {

/// Calls `visit` in order with spots that lie between the two and at most `spacing` apart. There
/// are none on a shorter way.
template <class Visit>
void forEachSpotBetween(const World& world, Vec2 from, Vec2 to, float spacing, Visit visit) {
    const int parts = static_cast<int>(std::ceil(length(to - from) / std::max(spacing, 1.0F)));
    for (int part = 1; part < parts; ++part) {
        const Vec2 spot =
            from + (to - from) * (static_cast<float>(part) / static_cast<float>(parts));
        // A body that slid round a corner did not take the straight way.
        if (!world.map.walls.hides(from, spot) || !world.map.walls.hides(to, spot)) {
            visit(spot);
        }
    }
}

/// The spots that a player's body has passed in this tick, by its own move and then by knockback,
/// and last the one where it is.
template <class Visit>
void forEachSpotVisited(const World& world, Row body, float spacing, Visit visit) {
    const Vec2 here = world.actors.position(body);
    if (const PlayerPath& stride = world.scratch.paths[world.actors.identity[body].player];
        stride.isKnown) {
        forEachSpotBetween(world, stride.from, stride.to, spacing, visit);
        forEachSpotBetween(world, stride.to, here, spacing, visit);
    }
    visit(here);
}

} // namespace playbench::sim

#include "runtime/sim/tick/walking.h"

#include "runtime/sim/core/stats.h"
#include "runtime/sim/rules/levels/touching.h"
#include "runtime/sim/space/player_paths.h"
#include "runtime/sim/tick/script_runner.h"

namespace playbench::sim {
namespace {

/// Takes the body once more along its way from a spot, and runs the scripts of each thing that it
/// meets before the next. An exit ends the way.
void touchOnTheWay(World& world, Row body, Vec2 from) {
    const Vec2 to = world.actors.position(body);
    const bool wasLeaving = world.level.transition.isUnderway();
    bool isStopped = false;
    const auto putAt = [&](Vec2 spot) {
        if (!isStopped && spot != world.actors.position(body)) {
            world.actors.place(body, spot);
            world.scratch.grid.invalidate();
        }
    };
    forEachSpotBetween(world, from, to, bodyRadius(world, body), [&](Vec2 spot) {
        if (!isStopped) {
            putAt(spot);
            touchAll(world, body);
            runTriggers(world);
            isStopped = world.level.transition.isUnderway() != wasLeaving ||
                        world.outcome != Outcome::Playing || !world.actors.isAlive(body);
        }
    });
    putAt(to);
}

} // namespace

void touchEntities(World& world) {
    for (int player = 0; player < std::ssize(world.players); ++player) {
        const Row body = livingBody(world, world.players[player]);
        if (PlayerPath& stride = world.scratch.paths[player]; body != nobody && stride.isKnown) {
            touchOnTheWay(world, body, stride.from);
            stride.to = world.actors.position(body);
        }
        if (world.actors.isAlive(body)) {
            touchAll(world, body);
        }
    }
}

void touchAfterKnockback(World& world) {
    for (int player = 0; player < std::ssize(world.players); ++player) {
        const Row body = livingBody(world, world.players[player]);
        if (const PlayerPath& stride = world.scratch.paths[player];
            body != nobody && stride.isKnown) {
            touchOnTheWay(world, body, stride.to);
        }
    }
}

} // namespace playbench::sim

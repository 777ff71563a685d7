#include "runtime/sim/rules/players/outcome.h"

#include "runtime/sim/core/defended_walls.h"
#include "runtime/sim/core/world_context.h"

#include <algorithm>
#include <functional>

namespace playbench::sim {

void decideOutcome(World& world) {
    const auto anyoneMeets = [&](auto test) {
        return std::ranges::any_of(world.players, [&](const Player& player) {
            const Row body = livingBody(world, player);
            return body != nobody && test(WorldContext(world, {body}));
        });
    };
    const content::ModeDef& rules = world.rules();
    const Row wall = weakestWall(world);
    if ((wall != nobody && !world.actors.isAlive(wall)) ||
        !anyoneMeets([](const WorldContext& /*alive*/) { return true; }) ||
        (!rules.loseCondition.isEmpty && anyoneMeets(std::cref(rules.loseCondition)))) {
        world.outcome = Outcome::Defeat;
    } else if (!rules.winCondition.isEmpty && anyoneMeets(std::cref(rules.winCondition))) {
        world.outcome = Outcome::Victory;
    }
}

} // namespace playbench::sim

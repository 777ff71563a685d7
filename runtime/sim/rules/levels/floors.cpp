#include "runtime/sim/rules/levels/floors.h"

#include "runtime/sim/rules/waves/waves.h"

#include <algorithm>

namespace playbench::sim {

void enterFloor(World& world, int number) {
    world.level.record = {};
    world.level.floor = number;
    world.level.isOnFloor = true;
    world.wave.number = presentFloor(world)->firstWave;
    world.director = {};
    world.random = streamsFor(floorSeed(world.seed, number));
}

bool isWayDownOpen(const World& world) {
    const content::FloorDef* floor = presentFloor(world);
    if (floor == nullptr) {
        return !world.rules().floors.empty();
    }
    for (Row row = 0; !floor->bosses.empty() && row < world.actors.size(); ++row) {
        if (const Identity& who = world.actors.identity[row];
            who.placedBy != 0 && world.actors.isAlive(row) &&
            std::ranges::count(floor->bosses, who.enemy) != 0) {
            return false;
        }
    }
    return floor->wavesToOutlive == 0 || !hasWaves(world);
}

} // namespace playbench::sim

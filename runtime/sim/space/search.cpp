#include "runtime/sim/space/search.h"

#include "runtime/sim/core/workload.h"
#include "runtime/sim/space/targets.h"

#include <algorithm>
#include <limits>

namespace playbench::sim {
namespace {

/// The players' side is few, and the grid knows a wall only by its middle.
void findOnPlayersSide(World& world, Vec2 centre, float radius) {
    const auto consider = [&](Handle handle) {
        const Row row = rowOf(world, handle);
        if (!world.actors.isAlive(row)) {
            return;
        }
        const PlacedEntity* wall = wallOf(world, row);
        const float reach = radius + world.actors.radius[row];
        if (wall != nullptr ? wall->area.touches(centre, radius)
                            : lengthSquared(world.actors.position(row) - centre) <= reach * reach) {
            world.scratch.found.push_back(row);
        }
    };
    for (const Player& player : world.players) {
        consider(player.body);
    }
    std::ranges::for_each(world.structures, consider);
    world.scratch.work.searched += std::ssize(world.structures);
}

void findEnemies(World& world, Vec2 centre, float radius) {
    Scratch& scratch = world.scratch;
    scratch.grid.update(world.actors);
    scratch.grid.forEachRunNear(centre, radius, [&](std::span<const Grid::Entry> run) {
        scratch.work.searched += std::ssize(run);
        for (const Grid::Entry& entry : run) {
            const float reach = radius + entry.radius;
            if (lengthSquared(entry.position - centre) <= reach * reach &&
                world.actors.team[entry.row] == Team::Enemies && world.actors.isAlive(entry.row)) {
                scratch.found.push_back(entry.row);
            }
        }
        return true;
    });
}

} // namespace

std::span<Row> opponentsNear(World& world, Team team, Vec2 centre, float radius) {
    world.scratch.found.clear();
    if (team != Team::Enemies) {
        findEnemies(world, centre, radius);
    }
    if (team != Team::Players) {
        findOnPlayersSide(world, centre, radius);
    }
    return world.scratch.found;
}

bool reaches(World& world, Vec2 from, Row row) {
    // Following a line through the cells takes about as long as looking at so many actors.
    constexpr int workOfALine = 16;
    if (world.map.walls.isEmpty()) {
        return true;
    }
    world.scratch.work.searched += workOfALine;
    return !world.map.walls.separates(from, nearestPointOf(world, row, from));
}

std::span<Row> opponentsTouching(World& world, Team team, Vec2 centre, float radius) {
    if (!hasWorkLeft(world)) {
        return {};
    }
    opponentsNear(world, team, centre, radius);
    std::erase_if(world.scratch.found, [&](Row row) { return !reaches(world, centre, row); });
    return world.scratch.found;
}

Row nearestOpponent(const World& world, Team team, Vec2 from, float range, Row except) {
    const Columns& actors = world.actors;
    Row nearest = nobody;
    float nearestSquared = range * range;
    if (team == Team::Enemies) {
        forEachTarget(world, [&](Row row) {
            const Vec2 spot = nearestPointOf(world, row, from);
            const float squared = lengthSquared(spot - from);
            if ((nearest == nobody ? squared <= nearestSquared : squared < nearestSquared) &&
                row != except && !world.map.walls.hides(from, spot)) {
                nearest = row;
                nearestSquared = squared;
            }
        });
        return nearest;
    }
    for (Row row = actors.size() - 1; row >= 0; --row) {
        const float squared = lengthSquared(actors.position(row) - from);
        if (squared <= nearestSquared && actors.team[row] != team && actors.isAlive(row) &&
            row != except && !world.map.walls.hides(from, actors.position(row))) {
            nearest = row;
            nearestSquared = squared;
        }
    }
    return nearest;
}

Row nearestPlayer(const World& world, Vec2 from) {
    Row nearest = nobody;
    float nearestSquared = std::numeric_limits<float>::max();
    for (const Player& player : world.players) {
        const Row row = livingBody(world, player);
        if (row == nobody) {
            continue;
        }
        const float squared = lengthSquared(world.actors.position(row) - from);
        if (squared < nearestSquared) {
            nearest = row;
            nearestSquared = squared;
        }
    }
    return nearest;
}

} // namespace playbench::sim

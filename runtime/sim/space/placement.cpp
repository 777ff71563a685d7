#include "runtime/sim/core/state/world.h"
#include "runtime/sim/core/workload.h"
#include "runtime/sim/rules/levels/floors.h"
#include "runtime/sim/space/targets.h"

#include <limits>
#include <utility>

namespace playbench::sim {

namespace {

Vec2 anySpotInRing(const World& world, RandomStream& random, Vec2 centre, double nearest,
                   double farthest) {
    const Vec2 direction = directionOfTurns(static_cast<float>(random.unit()));
    Vec2 offset = direction * static_cast<float>(random.between(nearest, farthest));
    // Mirroring a spot that lies outside keeps its distance, which clamping alone would not.
    const Vec2 wanted = centre + offset;
    const Vec2 allowed = insideLevel(world, wanted);
    offset.x = allowed.x == wanted.x ? offset.x : -offset.x;
    offset.y = allowed.y == wanted.y ? offset.y : -offset.y;
    return insideLevel(world, centre + offset);
}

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

bool World::updateMap() {
    if (!level.isOnFloor) {
        return map.update(*content, here(), level.spent);
    }
    if (floor.number != level.floor || floor.contentVersion != content->version()) {
        std::vector<PlacedRoom> rooms;
        auto made = std::make_shared<const content::LevelDef>(
            makeFloor(*content, rules(), seed, level.floor, &rooms));
        std::erase_if(rooms, [&](const PlacedRoom& placed) {
            const content::LevelDef& room = (*this)[placed.level];
            return room.modifiers.empty() && room.triggers.empty() && room.tags.empty();
        });
        floor = {content->version(), level.floor, std::move(made), std::move(rooms)};
    }
    return map.update(*content, *floor.level, floorName(level.floor), level.spent);
}

Vec2 levelSize(const World& world) {
    const content::LevelDef& level = world.place();
    const Vec2 cell = cellSizeOf(level);
    return {static_cast<float>(level.width) * cell.x, static_cast<float>(level.height) * cell.y};
}

Vec2 insideLevel(const World& world, Vec2 position, float margin) {
    const Vec2 size = levelSize(world);
    margin = std::min({margin, size.x / 2, size.y / 2});
    return {std::clamp(position.x, margin, size.x - margin),
            std::clamp(position.y, margin, size.y - margin)};
}

Vec2 spotInRing(const World& world, RandomStream& random, Vec2 centre, double nearest,
                double farthest) {
    constexpr int tries = 12;
    const Walls& walls = world.map.walls;
    const int region = walls.regionAt(walls.nearestOpen(centre));
    Vec2 spot = anySpotInRing(world, random, centre, nearest, farthest);
    for (int tried = 1; tried < tries && walls.regionAt(spot) != region; ++tried) {
        spot = anySpotInRing(world, random, centre, nearest, farthest);
    }
    // The search for open ground grows with the square of the distance.
    constexpr float farthestSearch = 128;
    if (walls.regionAt(spot) != region) {
        const Vec2 cell = cellSizeOf(world.place());
        spot = centre + capped(spot - centre, farthestSearch * std::min(cell.x, cell.y));
    }
    return walls.nearestOpen(spot, region);
}

Vec2 openSpot(const World& world, Vec2 position) {
    return world.map.walls.nearestOpen(insideLevel(world, position));
}

Vec2 spotBeside(const World& world, Vec2 from, Vec2 offset) {
    return world.map.walls.slide(from, insideLevel(world, from + offset), 1);
}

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

Vec2 somePlayerPosition(const World& world, RandomStream& random) {
    const int picked = random.weighted(world.players, [&](const Player& player) {
        return livingBody(world, player) == nobody ? 0.0 : 1.0;
    });
    return picked < 0 ? levelSize(world) * 0.5F
                      : world.actors.position(livingBody(world, world.players[picked]));
}

Event& emitEvent(World& world, EventKind kind, Row row, double amount) {
    Event& event = world.events.emplace_back(Event{.kind = kind, .amount = amount});
    if (row != nobody) {
        event.position = world.actors.position(row);
        event.actor = world.actors.identity[row].handle;
        event.enemy = world.actors.identity[row].enemy;
        event.player = world.actors.identity[row].player;
    }
    return event;
}

} // namespace playbench::sim

#include "runtime/sim/space/placement.h"

#include "runtime/sim/space/search.h"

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

} // namespace

bool updateMap(World& world) {
    const content::Content& all = *world.content;
    const LevelState& level = world.level;
    if (!level.isOnFloor) {
        return world.map.update(all, world.here(), level.spent);
    }
    if (world.floor.number != level.floor || world.floor.contentVersion != all.version()) {
        std::vector<PlacedRoom> rooms;
        auto made = std::make_shared<const content::LevelDef>(
            makeFloor(all, world.rules(), world.seed, level.floor, &rooms));
        std::erase_if(rooms, [&](const PlacedRoom& placed) {
            const content::LevelDef& room = all[placed.level];
            return room.modifiers.empty() && room.triggers.empty() && room.tags.empty();
        });
        world.floor = {all.version(), level.floor, std::move(made), std::move(rooms)};
    }
    return world.map.update(all, *world.floor.level, floorName(level.floor), level.spent);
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

Vec2 somePlayerPosition(const World& world, RandomStream& random) {
    const int picked = random.weighted(world.players, [&](const Player& player) {
        return livingBody(world, player) == nobody ? 0.0 : 1.0;
    });
    return picked < 0 ? levelSize(world) * 0.5F
                      : world.actors.position(livingBody(world, world.players[picked]));
}

Vec2 startOfLevel(const World& world, const std::string& spawn) {
    const PlacedEntity* start = findStart(world.map, spawn);
    return start != nullptr ? start->area.centre() : levelSize(world) * 0.5F;
}

std::optional<Vec2> spotInSpawnZones(const World& world, RandomStream& random) {
    constexpr int tries = 16;
    const auto& zones = world.map.spawnZones;
    const auto weightOf = [&](const PlacedEntity& zone) {
        // Nobody has seen to it that a floor's zones lie apart from where the players will be.
        const Row player = world.level.isOnFloor ? nearestPlayer(world, zone.area.corner) : nobody;
        const bool isNear =
            player != nobody &&
            zone.area.touches(world.actors.position(player),
                              static_cast<float>(world.rules().waves.spawnDistanceMin));
        return zone.as<content::SpawnZoneDef>()->weight * (isNear ? 1e-6 : 1);
    };
    const int picked = zones.empty() ? -1 : random.weighted(zones, weightOf);
    if (picked < 0) {
        return std::nullopt;
    }
    const Area& area = zones[picked].area;
    const auto [least, greatest] = area.extent();
    for (int tried = 0; tried < tries; ++tried) {
        const auto x = static_cast<float>(random.between(least.x, greatest.x));
        const auto y = static_cast<float>(random.between(least.y, greatest.y));
        if (const Vec2 spot = area.toLevel({x, y});
            area.touches(spot, 1) && openSpot(world, spot) == spot) {
            return spot;
        }
    }
    return openSpot(world, area.hasPoints() ? area.toLevel(area.points.front()) : area.centre());
}

} // namespace playbench::sim

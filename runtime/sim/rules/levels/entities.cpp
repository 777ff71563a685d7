#include "runtime/sim/rules/levels/entities.h"

#include "runtime/sim/combat/hazards.h"
#include "runtime/sim/rules/items/pickups.h"
#include "runtime/sim/rules/levels/structures.h"
#include "runtime/sim/rules/waves/spawning.h"

namespace playbench::sim {

namespace {

void placeEnemy(World& world, const PlacedEntity& placed, Vec2 spot) {
    const auto& role = *placed.as<content::EnemyRoleDef>();
    const Row row = spawnEnemy(world, {.enemy = role.enemy,
                                       .position = spot,
                                       .elite = role.elite.value_or(Ref<content::EliteDef>()),
                                       .detectionRange = detectionRangeOf(
                                           role.detectionRange, world[role.enemy].detectionRange)});
    if (row != nobody) {
        world.actors.identity[row].placedBy = placed.key;
    } else {
        std::erase(world.level.spent, placed.key);
    }
}

Pickup pickupOf(const content::PickupDef& def, Vec2 spot) {
    if (def.item) {
        return {.kind = PickupKind::Item, .position = spot, .amount = 1, .item = *def.item};
    }
    return {def.gives == content::Gives::Gold ? PickupKind::Gold : PickupKind::Health, spot,
            def.amount};
}

} // namespace

Vec2 startOfLevel(const World& world, const std::string& spawn) {
    const PlacedEntity* start = findStart(world.map, spawn);
    return start != nullptr ? start->area.centre() : levelSize(world) * 0.5F;
}

const PlacedEntity* findStart(const LevelMap& map, const std::string& spawn) {
    const PlacedEntity* first = nullptr;
    for (const PlacedEntity& placed : map.entities) {
        const bool isStart = placed.as<content::PlayerStartDef>() != nullptr;
        if (!spawn.empty() && placed.entity->name == spawn &&
            (isStart || placed.as<content::SpawnPointDef>() != nullptr)) {
            return &placed;
        }
        first = first == nullptr && isStart ? &placed : first;
    }
    return first;
}

std::vector<std::uint64_t> spentForGood(const World& world) {
    std::vector<std::uint64_t> spent = world.level.spent;
    for (Row row = 0; row < world.actors.size(); ++row) {
        if (const std::uint64_t key = world.actors.identity[row].placedBy;
            key != 0 && world.actors.isAlive(row)) {
            std::erase(spent, key);
        }
    }
    return spent;
}

void populateLevel(World& world) {
    spawnDefendedWalls(world);
    std::erase_if(world.hazards, [](const Hazard& hazard) { return hazard.isPlaced; });
    for (const PlacedEntity& placed : world.map.entities) {
        const auto spot = [&] { return openSpot(world, placed.area.centre()); };
        if (const auto* hazard = placed.as<content::HazardRoleDef>()) {
            if (Hazard* made = placeHazard(world, hazard->hazard, spot(), {})) {
                made->isPlaced = true;
            }
        } else if (const auto* enemy = placed.as<content::EnemyRoleDef>();
                   enemy != nullptr && addTo(world.level.spent, placed.key)) {
            placeEnemy(world, placed, spot());
        } else if (const auto* pickup = placed.as<content::PickupDef>();
                   pickup != nullptr && addTo(world.level.spent, placed.key)) {
            drop(world, pickupOf(*pickup, spot()));
        }
    }
    std::erase_if(world.level.leftEnemies, [&](const LeftEnemy& left) {
        return left.level == world.here() &&
               spawnEnemy(world, {.enemy = left.enemy,
                                  .position = openSpot(world, left.position),
                                  .healthFactor = left.healthFactor,
                                  .scaleFactor = left.scaleFactor,
                                  .isLasting = true}) != nobody;
    });
}

void followLevelEdit(World& world) {
    if (!world.updateMap()) {
        return;
    }
    for (Row row = 0; row < world.actors.size(); ++row) {
        world.actors.place(row, openSpot(world, world.actors.position(row)));
    }
    for (Hazard& hazard : world.hazards) {
        hazard.position = openSpot(world, hazard.position);
    }
    for (Pickup& pickup : world.pickups) {
        pickup.position = pickup.drawnTo < 0 ? openSpot(world, pickup.position) : pickup.position;
    }
    populateLevel(world);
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

bool addTo(std::vector<std::uint64_t>& keys, std::uint64_t key) {
    const auto place = std::ranges::lower_bound(keys, key);
    const bool isNew = place == keys.end() || *place != key;
    if (isNew) {
        keys.insert(place, key);
    }
    return isNew;
}

bool isSpent(const World& world, const PlacedEntity& placed) {
    return std::ranges::binary_search(world.level.spent, placed.key);
}

} // namespace playbench::sim

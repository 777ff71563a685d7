#include "runtime/sim/rules/levels/entities.h"

#include "runtime/sim/api/content_rules.h"
#include "runtime/sim/combat/hazards.h"
#include "runtime/sim/combat/rewards/drops.h"
#include "runtime/sim/rules/levels/structures.h"
#include "runtime/sim/rules/waves/spawning.h"
#include "runtime/sim/space/placement.h"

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
    if (!updateMap(world)) {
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

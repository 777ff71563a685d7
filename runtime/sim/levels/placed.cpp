#include "runtime/sim/levels/placed.h"

#include "runtime/sim/actors/holdings.h"
#include "runtime/sim/players/control.h"
#include "runtime/sim/players/growth.h"
#include "runtime/sim/players/pickups.h"
#include "runtime/sim/scripts/triggers.h"
#include "runtime/sim/scripts/world_context.h"
#include "runtime/sim/waves/hazards.h"
#include "runtime/sim/waves/spawning.h"

namespace playbench::sim {

namespace {

/// Returns whether the sorted list lacked the key.
bool addTo(std::vector<std::uint64_t>& keys, std::uint64_t key) {
    const auto place = std::ranges::lower_bound(keys, key);
    const bool isNew = place == keys.end() || *place != key;
    if (isNew) {
        keys.insert(place, key);
    }
    return isNew;
}

void placeEnemy(World& world, const content::EnemyRoleDef& role, Vec2 spot) {
    const Row row =
        spawnEnemy(world, {role.enemy, spot, role.elite.value_or(Ref<content::EliteDef>())});
    if (row != nobody && role.detectionRange > 0) {
        world.actors.identity[row].wakeRange = static_cast<float>(role.detectionRange);
        world.actors.approach[row] = 0;
        kitOf(world, row);
    }
}

void openChest(World& world, const content::ChestDef& chest, Row body) {
    giveGold(world, body, chest.gold);
    if (chest.item) {
        gain(world, body, {SourceKind::Item, chest.item->slot});
    }
    emitEvent(world, EventKind::Pickup, body, chest.gold);
}

void visitArea(World& world, const Placed& placed, Row body, bool isInside) {
    const auto& area = *placed.as<content::TriggerAreaDef>();
    const std::uint64_t visit =
        placed.key + static_cast<std::uint64_t>(world.actors.identity[body].player);
    const bool crosses =
        isInside ? addTo(world.level.visits, visit) : std::erase(world.level.visits, visit) != 0;
    if (crosses && isInside == (area.when == content::When::Entered) &&
        area.condition(WorldContext(world, {body})) &&
        (!area.once || addTo(world.level.spent, placed.key))) {
        queueActions(world, area.action, {body});
    }
}

} // namespace

Vec2 startOfLevel(const World& world) {
    const auto& entities = world.stage.entities;
    const auto start = std::ranges::find_if(entities, &Placed::as<content::PlayerStartDef>);
    return start != entities.end() ? start->area.centre() : levelSize(world) * 0.5F;
}

void populateLevel(World& world) {
    std::erase_if(world.hazards, [](const Hazard& hazard) { return hazard.isPlaced; });
    for (const Placed& placed : world.stage.entities) {
        const auto spot = [&] { return openSpot(world, placed.area.centre()); };
        if (const auto* hazard = placed.as<content::HazardRoleDef>()) {
            if (Hazard* made = placeHazard(world, hazard->hazard, spot(), nobody)) {
                made->isPlaced = true;
            }
        } else if (const auto* enemy = placed.as<content::EnemyRoleDef>();
                   enemy != nullptr && addTo(world.level.spent, placed.key)) {
            placeEnemy(world, *enemy, spot());
        } else if (const auto* pickup = placed.as<content::PickupDef>();
                   pickup != nullptr && addTo(world.level.spent, placed.key)) {
            drop(world,
                 {pickup->gives == content::Gives::Gold ? PickupKind::Gold : PickupKind::Health,
                  spot(), pickup->amount});
        }
    }
}

void followLevelEdit(World& world) {
    if (!world.stage.update(*world.content, world.place())) {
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
    const auto& zones = world.stage.spawnZones;
    const int picked = zones.empty() ? -1 : random.weighted(zones, [](const Placed& zone) {
        return zone.as<content::SpawnZoneDef>()->weight;
    });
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

void touchPlaced(World& world) {
    constexpr float chestRadius = 16;
    for (const Player& player : world.players) {
        const Row body = livingBody(world, player);
        if (body == nobody || world.stage.touchables.empty()) {
            continue;
        }
        const Vec2 position = world.actors.position(body);
        const float radius = bodyRadius(world, body);
        for (const Placed& placed : world.stage.touchables) {
            if (const auto* chest = placed.as<content::ChestDef>(); chest == nullptr) {
                visitArea(world, placed, body, placed.area.touches(position, radius));
            } else if (placed.area.touches(position, radius + chestRadius) &&
                       addTo(world.level.spent, placed.key)) {
                openChest(world, *chest, body);
            }
        }
    }
}

bool isSpent(const World& world, const Placed& placed) {
    return std::ranges::binary_search(world.level.spent, placed.key);
}

} // namespace playbench::sim

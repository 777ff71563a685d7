#include "runtime/sim/levels/placed.h"

#include "runtime/sim/actors/holdings.h"
#include "runtime/sim/defense/fixtures.h"
#include "runtime/sim/floors/floors.h"
#include "runtime/sim/levels/travel.h"
#include "runtime/sim/players/control.h"
#include "runtime/sim/players/growth.h"
#include "runtime/sim/players/inventory.h"
#include "runtime/sim/players/loot.h"
#include "runtime/sim/players/offers.h"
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

void placeEnemy(World& world, const Placed& placed, Vec2 spot) {
    const auto& role = *placed.as<content::EnemyRoleDef>();
    const Row row = spawnEnemy(world, {.enemy = role.enemy,
                                       .position = spot,
                                       .elite = role.elite.value_or(Ref<content::EliteDef>()),
                                       .detectionRange = detectionRangeOf(
                                           role.detectionRange, world[role.enemy].detectionRange)});
    if (row != nobody) {
        world.actors.identity[row].placedBy = placed.key;
    }
}

Pickup pickupOf(const content::PickupDef& def, Vec2 spot) {
    if (def.item) {
        return {.kind = PickupKind::Item, .position = spot, .amount = 1, .item = *def.item};
    }
    return {def.gives == content::Gives::Gold ? PickupKind::Gold : PickupKind::Health, spot,
            def.amount};
}

void openChest(World& world, const content::ChestDef& chest, Row body) {
    const Loot loot = chest.loot ? rollLoot(world[*chest.loot], world.random.drops) : Loot();
    giveGold(world, body, chest.gold + loot.gold);
    giveXp(world, body, loot.xp);
    if (chest.item) {
        giveItem(world, body, *chest.item, 1);
    }
    if (chest.loot && chest.choices > 0) {
        offerTreasure(world, body, world[*chest.loot], chest.choices);
    } else if (loot.item) {
        giveItem(world, body, loot.item, loot.count);
    }
    emitEvent(world, EventKind::Pickup, body, chest.gold + loot.gold);
}

/// Notes where the player is, and returns whether that is across the entity's edge.
bool crosses(World& world, const Placed& placed, Row body, bool isInside) {
    const std::uint64_t visit =
        placed.key + static_cast<std::uint64_t>(world.actors.identity[body].player);
    return isInside ? addTo(world.level.visits, visit) : std::erase(world.level.visits, visit) != 0;
}

void visitArea(World& world, const Placed& placed, Row body, bool isInside) {
    const auto& area = *placed.as<content::TriggerAreaDef>();
    if (crosses(world, placed, body, isInside) &&
        isInside == (area.when == content::When::Entered) &&
        area.condition(WorldContext(world, {body})) &&
        (!area.once || addTo(world.level.spent, placed.key))) {
        queueActions(world, area.action, {body});
    }
}

void touch(World& world, const Placed& placed, Row body) {
    constexpr float fixtureRadius = 16;
    const Vec2 position = world.actors.position(body);
    const float radius = bodyRadius(world, body);
    const auto isWithin = [&](float more) { return placed.area.touches(position, radius + more); };
    if (const auto* chest = placed.as<content::ChestDef>()) {
        if (isWithin(fixtureRadius) && addTo(world.level.spent, placed.key)) {
            openChest(world, *chest, body);
        }
    } else if (const auto* gate = placed.as<content::GateDef>()) {
        const Vec2 cell = cellSizeOf(world.place());
        if (isWithin(cell.x + cell.y) && gate->condition(WorldContext(world, {body})) &&
            addTo(world.level.spent, placed.key)) {
            emitEvent(world, EventKind::GateOpen).position = placed.area.centre();
        }
    } else if (const auto* exit = placed.as<content::ExitDef>()) {
        // Whoever arrives on an exit has to step off it first.
        const bool isInside = isWithin(placed.area.isPoint() ? fixtureRadius : 0);
        const bool stepsOn = crosses(world, placed, body, isInside) &&
                             (world.level.arrivedAt == 0 || world.tick > world.level.arrivedAt + 1);
        if (isInside && (exit->level ? stepsOn : isWayDownOpen(world)) &&
            exit->condition(WorldContext(world, {body}))) {
            beginJourney(world, *exit);
        }
    } else {
        visitArea(world, placed, body, isWithin(0));
    }
}

} // namespace

Vec2 startOfLevel(const World& world, const std::string& spawn) {
    const Placed* start = findStart(world.stage, spawn);
    return start != nullptr ? start->area.centre() : levelSize(world) * 0.5F;
}

const Placed* findStart(const Stage& stage, const std::string& spawn) {
    const Placed* first = nullptr;
    for (const Placed& placed : stage.entities) {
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
    raiseWalls(world);
    std::erase_if(world.hazards, [](const Hazard& hazard) { return hazard.isPlaced; });
    for (const Placed& placed : world.stage.entities) {
        const auto spot = [&] { return openSpot(world, placed.area.centre()); };
        if (const auto* hazard = placed.as<content::HazardRoleDef>()) {
            if (Hazard* made = placeHazard(world, hazard->hazard, spot(), nobody)) {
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
}

void followLevelEdit(World& world) {
    if (!world.updateStage()) {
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
    const auto weightOf = [&](const Placed& zone) {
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

void touchPlaced(World& world) {
    const std::size_t spent = world.level.spent.size();
    for (const Player& player : world.players) {
        if (const Row body = livingBody(world, player); body != nobody) {
            for (const Placed& placed : world.stage.touchables) {
                touch(world, placed, body);
            }
        }
    }
    if (spent != world.level.spent.size()) {
        world.updateStage();
    }
}

bool isSpent(const World& world, const Placed& placed) {
    return std::ranges::binary_search(world.level.spent, placed.key);
}

} // namespace playbench::sim

#include "runtime/sim/rules/levels/touching.h"

#include "runtime/sim/combat/rewards/growth.h"
#include "runtime/sim/combat/rewards/loot.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/core/world_context.h"
#include "runtime/sim/rules/items/inventory.h"
#include "runtime/sim/rules/items/offers.h"
#include "runtime/sim/rules/levels/entities.h"
#include "runtime/sim/rules/levels/floors.h"
#include "runtime/sim/rules/levels/rooms.h"
#include "runtime/sim/rules/levels/travel.h"
#include "runtime/sim/space/placement.h"

namespace playbench::sim {

namespace {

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
bool crosses(World& world, const PlacedEntity& placed, Row body, bool isInside) {
    const std::uint64_t visit =
        placed.key + static_cast<std::uint64_t>(world.actors.identity[body].player);
    return isInside ? addTo(world.level.visits, visit) : std::erase(world.level.visits, visit) != 0;
}

void visitArea(World& world, const PlacedEntity& placed, Row body, bool isInside) {
    const auto& area = *placed.as<content::TriggerAreaDef>();
    if (crosses(world, placed, body, isInside) &&
        isInside == (area.when == content::When::Entered) &&
        area.condition(WorldContext(world, {body})) &&
        (!area.once || addTo(world.level.spent, placed.key))) {
        queueActions(world, area.action, {.self = body, .happensOnce = area.once});
    }
}

void touch(World& world, const PlacedEntity& placed, Row body) {
    constexpr float objectRadius = 16;
    const Vec2 position = world.actors.position(body);
    const float radius = bodyRadius(world, body);
    const auto isWithin = [&](float more) {
        return placed.area.touches(position, radius + more) &&
               !world.map.walls.separates(position, placed.area.closestTo(position));
    };
    if (const auto* chest = placed.as<content::ChestDef>()) {
        if (isWithin(objectRadius) && addTo(world.level.spent, placed.key)) {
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
        const bool isInside = isWithin(placed.area.isPoint() ? objectRadius : 0);
        const bool stepsOn = crosses(world, placed, body, isInside) &&
                             (world.level.arrivedAt == 0 || world.tick > world.level.arrivedAt + 1);
        if (isInside && (exit->level ? stepsOn : isWayDownOpen(world)) &&
            exit->condition(WorldContext(world, {body}))) {
            beginTransition(world, *exit);
        }
    } else {
        visitArea(world, placed, body, isWithin(0));
    }
}

} // namespace

void touchAll(World& world, Row body) {
    const std::size_t spent = world.level.spent.size();
    followRooms(world, body);
    for (const PlacedEntity& placed : world.map.touchables) {
        touch(world, placed, body);
    }
    if (spent != world.level.spent.size()) {
        updateMap(world);
    }
}

} // namespace playbench::sim

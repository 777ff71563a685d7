#include "runtime/sim/rules/levels/structures.h"

#include "runtime/sim/combat/damage.h"
#include "runtime/sim/core/actor_snapshots.h"
#include "runtime/sim/core/defended_walls.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/core/triggers.h"
#include "runtime/sim/space/placement.h"

#include <algorithm>

namespace playbench::sim {

namespace {

Row addStructure(World& world, Vec2 position) {
    const Row row = addActor(world, Team::Players, position);
    world.structures.push_back(handleOf(world, row));
    world.scratch.grid.invalidate();
    return row;
}

/// The first living structure that passes the test, or nobody.
template <class Test>
Row findStructure(const World& world, Test test) {
    for (const Handle structure : world.structures) {
        if (const Row row = rowOf(world, structure);
            world.actors.isAlive(row) && test(world.actors.identity[row])) {
            return row;
        }
    }
    return nobody;
}

std::optional<Vec2> postOf(const World& world, Ref<content::DefenderDef> defender) {
    for (const PlacedEntity& placed : world.map.entities) {
        if (const auto* post = placed.as<content::PostDef>();
            post != nullptr && post->defender == defender) {
            return placed.area.centre();
        }
    }
    return std::nullopt;
}

/// Each `number` has a direction of its own.
Vec2 spotForDefender(const World& world, Vec2 centre, std::size_t number) {
    return spotBeside(world, centre, directionOfTurns(0.38F * static_cast<float>(number)) * 40);
}

void postDefender(World& world, int player, Ref<content::DefenderDef> defender) {
    const std::optional<Vec2> post = postOf(world, defender);
    Row row = findStructure(world, [&](const Identity& one) {
        return one.defender == defender && one.owner == player;
    });
    if (row != nobody) {
        world.actors.place(row, post.value_or(world.actors.position(row)));
        return refreshStats(world, row, HealthChange::KeepShare);
    }
    const Vec2 own = world.actors.position(rowOf(world, world.players[player].body));
    row = addStructure(world, post.value_or(spotForDefender(world, own, world.structures.size())));
    world.actors.identity[row].defender = defender;
    world.actors.identity[row].owner = player;
    kitOf(world, row);
    refreshStats(world, row, HealthChange::KeepShare);
    raiseArrival(world, row);
    for (const auto weapon : world[defender].weapons) {
        gain(world, row, {SourceKind::Weapon, weapon.slot});
    }
    fillHealth(world, row);
    emitEvent(world, EventKind::Choice, row);
}

} // namespace

void spawnDefendedWalls(World& world) {
    const bool isDefended = world.rules().defense.walls;
    for (const Row row : wallsOf(world)) {
        if (!isDefended || wallOf(world, row) == nullptr) {
            dismiss(world, row);
        }
    }
    for (const PlacedEntity& wall :
         isDefended ? std::span(world.map.defendedWalls) : std::span<PlacedEntity>()) {
        Row row =
            findStructure(world, [&](const Identity& one) { return one.placedBy == wall.key; });
        if (row == nobody) {
            row = addStructure(world, {});
            world.actors.identity[row].isWall = true;
            world.actors.identity[row].placedBy = wall.key;
        }
        world.actors.place(row, insideLevel(world, wall.area.centre()));
        refreshStats(world, row, HealthChange::KeepShare);
    }
}

void postDefenders(World& world) {
    for (const Handle structure : world.structures) {
        const Row row = rowOf(world, structure);
        if (const Identity& one = world.actors.identity[row];
            one.defender && levelOf(world, rowOf(world, world.players[one.owner].body),
                                    {SourceKind::Defender, one.defender.slot}) == 0) {
            dismiss(world, row);
        }
    }
    for (int player = 0; player < std::ssize(world.players); ++player) {
        const Row body = livingBody(world, world.players[player]);
        // By position, because a new defender's kit may move the player's.
        for (std::size_t index = 0; body != nobody && index < findKit(world, body)->holdings.size();
             ++index) {
            if (const Source source = findKit(world, body)->holdings[index].source;
                source.kind == SourceKind::Defender) {
                postDefender(world, player, {source.slot});
            }
        }
    }
}

void bringDefendersAlong(World& world) {
    for (std::size_t index = 0; index < world.structures.size(); ++index) {
        const Row row = rowOf(world, world.structures[index]);
        if (const auto defender = world.actors.identity[row].defender) {
            world.actors.place(
                row,
                postOf(world, defender).value_or(spotForDefender(world, world.level.start, index)));
        }
    }
}

void repairWalls(World& world, double amount) {
    forEachWall(world, [&](Row wall) { heal(world, wall, amount); });
}

} // namespace playbench::sim

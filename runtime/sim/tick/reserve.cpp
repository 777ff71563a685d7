#include "runtime/sim/tick/reserve.h"

namespace playbench::sim {
namespace {

constexpr std::size_t crowd = 2048;
constexpr std::size_t some = 256;

template <class... Lists>
void reserveEach(std::size_t capacity, Lists&... lists) {
    (lists.reserve(capacity), ...);
}

void reserveFor(World& world, Player& player) {
    const content::Content& all = *world.content;
    player.spentRecipes.reserve(all.slotCount<content::EvolutionDef>());
    player.profile.unlocked.reserve(all.slotCount<content::WeaponDef>());
    player.roomsEntered.reserve(world.floor.rooms.size());
    if (const Row body = rowOf(world, player.body); body != nobody) {
        Kit& kit = kitOf(world, body);
        reserveEach(some, kit.holdings, kit.suspended);
        kit.stats.value.reserve(all.slotCount<content::StatDef>());
    }
}

} // namespace

void reserveMemory(World& world) {
    Columns::walk(world.actors, [](const char*, auto&... all) { reserveEach(crowd, all...); });
    reserveEach(crowd, world.handles.slots, world.handles.unused, world.kits, world.projectiles,
                world.pickups, world.events, world.snapshots.all);
    world.snapshots.grants.reserve(16 * crowd);
    reserveEach(some, world.offers, world.structures, world.swings, world.hazards, world.flags,
                world.quests, world.madeWave.wave.enemyWeights, world.madeWave.wave.bosses);
    world.level.spent.reserve(world.level.spent.size() + world.map.touchables.size());
    world.level.visits.reserve(world.players.size() * world.map.touchables.size());
    for (Player& player : world.players) {
        reserveFor(world, player);
    }

    Scratch& scratch = world.scratch;
    reserveEach(crowd, scratch.grid, scratch.pending, scratch.dead, scratch.found, scratch.splashed,
                scratch.trimmed, scratch.snapshotPlaces, scratch.targetX, scratch.targetY,
                scratch.formerX, scratch.formerY, scratch.bodies.x, scratch.bodies.y,
                scratch.bodies.radius);
    scratch.goals.reserve(some);
    world.map.flow.reserve(world.map.walls, some);
    [](auto&... spares) { (spares.restock(), ...); }(scratch.spareHoldings, scratch.spareHits,
                                                     scratch.spareTargets, scratch.spareOptions,
                                                     scratch.spareProgress, scratch.spareNames);
}

} // namespace playbench::sim

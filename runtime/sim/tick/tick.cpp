#include "runtime/sim/tick/tick.h"

#include "runtime/sim/brains/behaviors.h"
#include "runtime/sim/combat/contact.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/combat/hazards.h"
#include "runtime/sim/combat/statuses.h"
#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/core/actor_snapshots.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/core/workload.h"
#include "runtime/sim/rules/items/evolutions.h"
#include "runtime/sim/rules/items/inventory.h"
#include "runtime/sim/rules/items/offers.h"
#include "runtime/sim/rules/items/pickups.h"
#include "runtime/sim/rules/items/shop.h"
#include "runtime/sim/rules/items/synergies.h"
#include "runtime/sim/rules/levels/structures.h"
#include "runtime/sim/rules/levels/travel.h"
#include "runtime/sim/rules/players/camp.h"
#include "runtime/sim/rules/players/control.h"
#include "runtime/sim/rules/players/outcome.h"
#include "runtime/sim/rules/players/profiles.h"
#include "runtime/sim/rules/story/conversation.h"
#include "runtime/sim/rules/waves/waves.h"
#include "runtime/sim/tick/choices.h"
#include "runtime/sim/tick/script_runner.h"
#include "runtime/sim/tick/walking.h"

#include <array>
#include <span>

namespace playbench::sim {
namespace {

using System = void (*)(World&);

/// One tick, in each of the two orders. The triggers that a system sets off run before the next
/// system.
constexpr std::array<System, 19> enemiesFirst = {
    spawnWave,           controlPlayers,        touchEntities,    travel,      moveEnemies,
    touchAfterKnockback, fireWeapons,           moveProjectiles,  sweepSwings, updateHazards,
    dealContact,         raiseIntervalTriggers, expireStatuses,   regenerate,  movePickups,
    advanceDirector,     decideOutcome,         advanceWaveClock, closeWave,
};

constexpr std::array<System, 21> playersFirst = {
    spawnWave,
    controlPlayers,
    touchEntities,
    travel,
    [](World& world) { fireWeaponsOf(world, Team::Players); },
    moveProjectiles,
    sweepSwings,
    updateHazards,
    raiseIntervalTriggers,
    removeDeadEnemies,
    moveEnemies,
    touchAfterKnockback,
    [](World& world) { fireWeaponsOf(world, Team::Enemies); },
    dealContact,
    expireStatuses,
    regenerate,
    movePickups,
    advanceDirector,
    decideOutcome,
    advanceWaveClock,
    closeWave,
};

} // namespace

void playTick(World& world) {
    ++world.tick;
    const bool enemiesLead = world.rules().combat.order == content::Order::EnemiesFirst;
    for (const System system : enemiesLead ? std::span<const System>(enemiesFirst) : playersFirst) {
        system(world);
        runTriggers(world);
    }
    finishChanges(world);
}

void finishChanges(World& world) {
    runTriggers(world);
    for (int round = 0; world.scratch.holdingsChanged; ++round) {
        // Synergies, defenders and recipes can set each other off without end, as triggers can.
        if (round == limits::triggerChain) {
            reportLimit(world);
            world.scratch.holdingsChanged = false;
            break;
        }
        updateSynergies(world);
        postDefenders(world);
        deliverEvolutions(world);
        runTriggers(world);
    }
    removeDeadEnemies(world);
    refreshConversations(world);
    offerLevelUps(world);
    refreshShops(world);
    refreshInventories(world);
    refreshCamps(world);
    numberOffers(world);
    settleProfiles(world);
    world.scratch.grid.invalidate();
    world.scratch.paths = {};
    settleHealth(world);
    freeUnusedSnapshots(world);
    resetWork(world);
}

} // namespace playbench::sim

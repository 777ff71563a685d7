#include "runtime/sim/api/simulation.h"

#include "runtime/sim/brains/behaviors.h"
#include "runtime/sim/combat/contact.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/combat/hazards.h"
#include "runtime/sim/combat/statuses.h"
#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/core/actor_snapshots.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/core/triggers.h"
#include "runtime/sim/core/workload.h"
#include "runtime/sim/rules/items/evolutions.h"
#include "runtime/sim/rules/items/inventory.h"
#include "runtime/sim/rules/items/offers.h"
#include "runtime/sim/rules/items/pickups.h"
#include "runtime/sim/rules/items/shop.h"
#include "runtime/sim/rules/items/synergies.h"
#include "runtime/sim/rules/levels/entities.h"
#include "runtime/sim/rules/levels/structures.h"
#include "runtime/sim/rules/levels/travel.h"
#include "runtime/sim/rules/players/camp.h"
#include "runtime/sim/rules/players/control.h"
#include "runtime/sim/rules/players/profiles.h"
#include "runtime/sim/rules/story/conversation.h"
#include "runtime/sim/rules/waves/waves.h"
#include "runtime/sim/tick/cheats.h"
#include "runtime/sim/tick/live_edit.h"
#include "runtime/sim/tick/reserve.h"
#include "runtime/sim/tick/start.h"

#include <array>

namespace playbench::sim {
namespace {

using System = void (*)(World&);

/// One tick, in each of the two orders. The triggers that a system sets off run before the next
/// system.
constexpr std::array<System, 18> enemiesFirst = {
    spawnWave,      controlPlayers,      touchEntities, travel,
    moveEnemies,    touchAfterKnockback, fireWeapons,   moveProjectiles,
    sweepSwings,    updateHazards,       dealContact,   raiseIntervalTriggers,
    expireStatuses, regenerate,          movePickups,   direct,
    decideOutcome,  advanceWaveClock,
};
constexpr std::array<System, 20> playersFirst = {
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
    direct,
    decideOutcome,
    advanceWaveClock,
};

Status applyTo(World& world, const SetInput& command) {
    if (command.player < 0 || std::cmp_greater_equal(command.player, world.players.size())) {
        return Error{"There is no player " + std::to_string(command.player + 1) + "."};
    }
    world.players[command.player].input = command.input;
    return Done{};
}

Status applyTo(World& world, const Choose& command) {
    return choose(world, command.player, command.option);
}

Status applyTo(World& world, const Interact& command) {
    return interact(world, command.player);
}

Status applyTo(World& world, const OpenInventory& command) {
    return openInventory(world, command.player);
}

Status applyTo(World& world, const EditContent& command) {
    return editContent(world, command.changes);
}

Status applyTo(World& world, const Cheat& command) {
    return cheat(world, command);
}

/// Leaves nothing behind that a snapshot would lack.
void settle(World& world) {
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
    settleProfiles(world);
    world.scratch.grid.invalidate();
    world.scratch.paths = {};
    settleHealth(world);
    freeUnusedSnapshots(world);
    resetWork(world);
}

} // namespace

Result<Simulation> Simulation::start(content::ContentPtr content, const RunSetup& setup) {
    auto world = std::make_unique<World>();
    world->content = std::move(content);
    if (const Status started = startRun(*world, setup); !started) {
        return started.error();
    }
    settle(*world);
    reserveMemory(*world);
    return Simulation(std::move(world));
}

Simulation::Simulation(std::unique_ptr<World> world) : world_(std::move(world)) {
    contentByVersion_[world_->content->version()] = world_->content;
}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

Status Simulation::apply(const Command& command) {
    Status status = std::visit([&](const auto& kind) { return applyTo(*world_, kind); }, command);
    if (status && !std::holds_alternative<SetInput>(command)) {
        contentByVersion_[world_->content->version()] = world_->content;
        settle(*world_);
        reserveMemory(*world_);
    }
    return status;
}

void Simulation::step() {
    clearEvents();
    if (world_->outcome != Outcome::Playing || !world_->offers.empty()) {
        return;
    }
    ++world_->tick;
    const int mapBefore = world_->map.revision;
    const bool enemiesLead = world_->rules().combat.order == content::Order::EnemiesFirst;
    for (const System system : enemiesLead ? std::span<const System>(enemiesFirst) : playersFirst) {
        system(*world_);
        runTriggers(*world_);
    }
    settle(*world_);
    if (world_->map.revision != mapBefore) {
        reserveMemory(*world_);
    }
}

std::span<const Event> Simulation::events() const {
    return world_->events;
}

void Simulation::clearEvents() {
    world_->events.clear();
}

int Simulation::tick() const {
    return world_->tick;
}

Outcome Simulation::outcome() const {
    return world_->outcome;
}

Status Simulation::restore(State state, std::uint64_t contentVersion) {
    const auto content = contentByVersion_.find(contentVersion);
    if (content == contentByVersion_.end()) {
        return Error{"The snapshot was taken with content that this run has not played."};
    }
    static_cast<State&>(*world_) = std::move(state);
    world_->content = content->second;
    world_->updateMap();
    world_->scratch.grid.invalidate();
    reserveMemory(*world_);
    clearEvents();
    return Done{};
}

} // namespace playbench::sim

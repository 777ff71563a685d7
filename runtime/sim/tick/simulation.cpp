#include "runtime/sim/rules/items/inventory.h"
#include "runtime/sim/rules/story/conversation.h"
#include "runtime/sim/tick/cheats.h"
#include "runtime/sim/tick/choices.h"
#include "runtime/sim/tick/frame_builder.h"
#include "runtime/sim/tick/live_edit.h"
#include "runtime/sim/tick/reserve.h"
#include "runtime/sim/tick/start.h"
#include "runtime/sim/tick/tick.h"
#include "runtime/sim/tick/world_access.h"

#include <array>

namespace playbench::sim {
namespace {

Status applyTo(World& world, const Choose& command) {
    return choose(world, command);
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

} // namespace

struct Simulation::Run {
    World world;
    /// The count of events when the last step ended.
    std::uint64_t eventsAtLastStep = 0;
    FrameBuilder frame;
};

Result<Simulation> Simulation::start(content::ContentPtr content, const RunSetup& setup) {
    auto run = std::make_unique<Run>();
    run->world.content = std::move(content);
    if (const Status started = startRun(run->world, setup); !started) {
        return started.error();
    }
    finishChanges(run->world);
    reserveMemory(run->world);
    return Simulation(std::move(run));
}

Simulation::Simulation(std::unique_ptr<Run> run) : run_(std::move(run)) {}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::step(std::span<const Input> inputs) {
    World& world = worldOf(*this);
    if (world.outcome != Outcome::Playing || !world.offers.empty()) {
        return;
    }
    for (std::size_t player = 0; player < std::min(inputs.size(), world.players.size()); ++player) {
        world.players[player].input = inputs[player];
    }
    world.events.trimBefore(run_->eventsAtLastStep);
    const int mapBefore = world.map.revision;
    playTick(world);
    if (world.map.revision != mapBefore) {
        reserveMemory(world);
    }
    run_->eventsAtLastStep = world.events.count();
}

Status Simulation::apply(const Command& command) {
    World& world = worldOf(*this);
    Status status = std::visit([&](const auto& kind) { return applyTo(world, kind); }, command);
    if (status) {
        finishChanges(world);
        reserveMemory(world);
    }
    return status;
}

Status Simulation::apply(const StampedCommand& stamped) {
    if (stamped.tick != tick()) {
        return Error{"The command is for tick " + std::to_string(stamped.tick) +
                     ", and the run is at tick " + std::to_string(tick()) + "."};
    }
    return apply(stamped.command);
}

const Frame& Simulation::frame() const {
    return run_->frame.of(run_->world);
}

std::span<const Event> Simulation::eventsSince(std::uint64_t number) const {
    return run_->world.events.since(number);
}

std::uint64_t Simulation::eventCount() const {
    return run_->world.events.count();
}

const content::ContentPtr& Simulation::content() const {
    return run_->world.content;
}

int Simulation::playerCount() const {
    return static_cast<int>(run_->world.players.size());
}

int Simulation::tick() const {
    return run_->world.tick;
}

Outcome Simulation::outcome() const {
    return run_->world.outcome;
}

std::span<const Offer> Simulation::offers() const {
    return run_->world.offers;
}

const Offer* Simulation::offerOf(int player) const {
    return openOffer(std::as_const(run_->world), player);
}

const World& WorldAccess::of(const Simulation& simulation) {
    return simulation.run_->world;
}

World& WorldAccess::of(Simulation& simulation) {
    simulation.run_->frame.invalidate();
    return simulation.run_->world;
}

} // namespace playbench::sim

#include "runtime/sim/core/state/world.h"

#include <algorithm>

namespace playbench::sim {

Event& emitEvent(World& world, EventKind kind, Row row, double amount) {
    Event& event = world.events.add(kind, world.tick, amount);
    if (row != nobody) {
        event.position = world.actors.position(row);
        event.actor = world.actors.identity[row].handle;
        event.enemy = world.actors.identity[row].enemy;
        event.player = world.actors.identity[row].player;
    }
    return event;
}

Offer* openOffer(World& world, int player) {
    return const_cast<Offer*>(openOffer(std::as_const(world), player));
}

const Offer* openOffer(const World& world, int player) {
    const auto offer = std::ranges::find(world.offers, player, &Offer::player);
    return offer == world.offers.end() ? nullptr : &*offer;
}

Status checkCanAct(const World& world, int player) {
    if (player < 0 || player >= std::ssize(world.players) ||
        livingBody(world, world.players[player]) == nobody || openOffer(world, player) != nullptr ||
        world.outcome != Outcome::Playing || world.level.transition.isUnderway()) {
        return Error{"Player " + std::to_string(player + 1) + " cannot do that now."};
    }
    return Done{};
}

bool hasBegun(const World& world) {
    return std::ranges::all_of(world.players, &Player::isReady);
}

const content::FloorDef* presentFloor(const World& world) {
    return world.level.isOnFloor ? &world.rules().floors[world.level.floor - 1] : nullptr;
}

bool hasFlag(const World& world, const std::string& name) {
    return std::ranges::binary_search(world.flags, name);
}

QuestStage questStage(const World& world, Ref<content::QuestDef> quest) {
    const auto state = std::ranges::find(world.quests, quest, &QuestState::quest);
    if (state == world.quests.end()) {
        return QuestStage::NotStarted;
    }
    return state->complete ? QuestStage::Complete : QuestStage::Active;
}

} // namespace playbench::sim

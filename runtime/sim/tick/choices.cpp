#include "runtime/sim/tick/choices.h"

#include "runtime/sim/core/holdings.h"
#include "runtime/sim/rules/items/evolutions.h"
#include "runtime/sim/rules/items/inventory.h"
#include "runtime/sim/rules/items/shop.h"
#include "runtime/sim/rules/players/camp.h"
#include "runtime/sim/rules/players/control.h"
#include "runtime/sim/rules/story/conversation.h"
#include "runtime/sim/tick/script_runner.h"

#include <algorithm>

namespace playbench::sim {
namespace {

void takeOption(World& world, const Offer& offer, const Option& option) {
    const Source chosen = option.source;
    const Player& player = world.players[offer.player];
    if (offer.kind == OfferKind::Character) {
        spawnPlayer(world, offer.player, {chosen.slot});
        offerCamp(world, offer.player);
    } else if (offer.kind == OfferKind::Treasure) {
        giveItem(world, rowOf(world, player.body), {chosen.slot}, option.count);
    } else if (offer.kind == OfferKind::Evolution) {
        evolve(world, offer.player, offer.recipe);
    } else {
        gain(world, rowOf(world, player.body), chosen);
    }
    emitEvent(world, EventKind::Choice, rowOf(world, player.body));
}

/// For an offer that has just been closed by choosing `option`.
void finishOffer(World& world, const Offer& offer, const Option& option) {
    // Another recipe may have waited behind this offer.
    world.scratch.holdingsChanged = true;
    if (option.kind == OptionKind::Take) {
        takeOption(world, offer, option);
    }
    if (offer.kind == OfferKind::Camp) {
        offerLoadout(world, offer.player);
    } else if (offer.kind == OfferKind::Loadout) {
        markReady(world, offer.player);
    }
}

} // namespace

Status choose(World& world, const Choose& command) {
    const int player = command.player;
    const auto open = std::ranges::find(world.offers, player, &Offer::player);
    if (command.offer != 0 && (open == world.offers.end() || open->serial != command.offer)) {
        return Error{"Player " + std::to_string(player + 1) +
                     " chose from an offer that is no longer open."};
    }
    if (open == world.offers.end() || command.option < 0 ||
        command.option >= std::ssize(open->options) || !open->options[command.option].isAvailable) {
        return Error{"Player " + std::to_string(player + 1) + " cannot choose option " +
                     std::to_string(std::int64_t{command.option} + 1) + " now."};
    }
    open->serial = 0;
    const Option option = open->options[command.option];
    if (open->kind == OfferKind::Dialogue) {
        const int next = takeAnswer(world, player, option.choice);
        runTriggers(world);
        showLine(world, player, next);
    } else if (!staysOpen(open->kind) || option.kind == OptionKind::Leave) {
        const Offer offer = std::move(*open);
        world.offers.erase(open);
        finishOffer(world, offer, option);
    } else if (open->kind == OfferKind::Shop) {
        buy(world, *open, command.option);
    } else if (open->kind == OfferKind::Camp) {
        handleInCamp(world, player, option);
    } else {
        handleItem(world, rowOf(world, world.players[player].body), option);
    }
    return Done{};
}

void numberOffers(World& world) {
    for (Offer& offer : world.offers) {
        offer.serial = offer.serial != 0 ? offer.serial : ++world.lastOffer;
    }
}

} // namespace playbench::sim

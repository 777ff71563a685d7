#include "runtime/bots/bot.h"

#include "runtime/base/wording.h"
#include "runtime/bots/choices.h"
#include "runtime/bots/movement.h"
#include "runtime/bots/outfitting.h"

namespace playbench::bots {

Bot::Bot(Skill skill, int player, std::uint64_t seed)
    : skill_(std::move(skill)), player_(player),
      random_(RandomStream::derive(seed, "bot " + std::to_string(player))) {}

std::optional<replay::Action> Bot::decide(const sim::Simulation& simulation) {
    if (const sim::Offer* offer = simulation.offerOf(player_)) {
        return sim::Choose{player_, answer({simulation, player_}, *offer), offer->serial};
    }
    if (!isDue(simulation) || !sim::canAct(simulation, player_)) {
        return std::nullopt;
    }
    const Seat seat(simulation, player_);
    if (skill_.choosing == Choosing::Blindly) {
        return blunder(seat);
    }
    return seat.frame.rules().player.hasBody ? std::optional(move(seat)) : std::nullopt;
}

/// A slow bot is slow in a fight. Walking as slowly, it would miss every narrow door.
bool Bot::isDue(const sim::Simulation& simulation) const {
    constexpr float dangerRange = 200;
    const int tick = simulation.tick();
    if (skill_.reactionTicks == 0 || tick % skill_.reactionTicks == 0) {
        return skill_.reactionTicks > 0;
    }
    return skill_.choosing != Choosing::Blindly && skill_.reactionTicks > walkingTicks &&
           tick % walkingTicks == 0 && !sim::seesEnemy(simulation, player_, dangerRange);
}

int Bot::answer(const Seat& seat, const sim::Offer& offer) {
    if (skill_.choosing == Choosing::Blindly) {
        return random_.weighted(offer.options, [](const sim::Option& option) {
            return option.isAvailable ? 1.0 : 0.0;
        });
    }
    if (sim::listsTheBag(offer.kind)) {
        return outfit(seat, offer);
    }
    if (offer.kind == sim::OfferKind::Camp) {
        return shopInCamp(seat, offer, skill_, random_);
    }
    return offer.dialogue ? explorer_.answer(offer) : pickOption(seat, offer, skill_, random_);
}

replay::Action Bot::move(const Seat& seat) {
    if (seat.frame.tick != openedBagAt_ && wantsInventory(seat)) {
        openedBagAt_ = seat.frame.tick;
        return sim::OpenInventory{player_};
    }
    const Explorer::Step step = explorer_.step(seat);
    if (step.talks) {
        return sim::Interact{player_};
    }
    return replay::SetInput{player_, chooseInput(seat, skill_, step.waypoint)};
}

replay::Action Bot::blunder(const Seat& seat) {
    if (seat.frame.rules().player.inventorySlots > 0 && random_.chance(0.02)) {
        return sim::OpenInventory{player_};
    }
    const Explorer::Step step = explorer_.step(seat);
    if (step.talks) {
        return sim::Interact{player_};
    }
    const auto anyStick = [&] {
        const Vec2 direction = directionOfTurns(static_cast<float>(random_.unit()));
        return sim::Stick::of(direction * static_cast<float>(random_.between(0, 2)));
    };
    sim::Input input;
    // It drifts along with the story, or it would never leave the first room.
    input.move = step.waypoint && random_.chance(0.5)
                     ? sim::Stick::of(*step.waypoint - seat.position())
                     : anyStick();
    input.aim = anyStick();
    input.dash = random_.chance(0.1);
    input.attack = random_.chance(0.7);
    return replay::SetInput{player_, input};
}

} // namespace playbench::bots

#include "runtime/bots/bot.h"

#include "runtime/base/wording.h"
#include "runtime/bots/choices.h"
#include "runtime/bots/movement.h"
#include "runtime/bots/outfitting.h"
#include "runtime/sim/rules/items/offers.h"

namespace playbench::bots {

namespace {

/// A slow bot is slow in a fight. Walking as slowly, it would miss every narrow door.
bool isDue(const sim::World& world, sim::Row body, const Skill& skill) {
    constexpr float dangerRange = 200;
    return skill.reactionTicks > 0 &&
           (world.tick % skill.reactionTicks == 0 ||
            (skill.reactionTicks > walkingTicks && world.tick % walkingTicks == 0 &&
             sim::nearestOpponent(world, sim::Team::Players, world.actors.position(body),
                                  dangerRange) == sim::nobody));
}

} // namespace

Bot::Bot(Skill skill, int player, std::uint64_t seed)
    : skill_(std::move(skill)), player_(player),
      random_(RandomStream::derive(seed, "bot " + std::to_string(player))) {}

std::optional<sim::Command> Bot::decide(const sim::World& world) {
    if (skill_.choosing == Choosing::Blindly) {
        return blunder(world);
    }
    if (const sim::Offer* offer = sim::openOffer(world, player_)) {
        if (offer->kind >= sim::OfferKind::Inventory) {
            return sim::Choose{player_, outfit(world, *offer)};
        }
        if (offer->kind == sim::OfferKind::Camp) {
            return sim::Choose{player_, shopInCamp(world, *offer, skill_, random_)};
        }
        return sim::Choose{player_, offer->dialogue ? explorer_.answer(*offer)
                                                    : pickOption(world, *offer, skill_, random_)};
    }
    const sim::Row body = sim::livingBody(world, world.players[player_]);
    if (body == sim::nobody || !world.rules().player.hasBody || !isDue(world, body, skill_)) {
        return std::nullopt;
    }
    if (!sim::checkCanAct(world, player_)) {
        return std::nullopt;
    }
    if (world.tick != openedBagAt_ && wantsInventory(world, body)) {
        openedBagAt_ = world.tick;
        return sim::OpenInventory{player_};
    }
    const Explorer::Step step = explorer_.step(world, body);
    if (step.talks) {
        return sim::Interact{player_};
    }
    return sim::SetInput{player_, chooseInput(world, body, skill_, step.waypoint)};
}

std::optional<sim::Command> Bot::blunder(const sim::World& world) {
    if (const sim::Offer* offer = sim::openOffer(world, player_)) {
        return sim::Choose{player_, random_.weighted(offer->options, [](const sim::Option& option) {
                               return option.isAvailable ? 1.0 : 0.0;
                           })};
    }
    if (world.tick % skill_.reactionTicks != 0 || !sim::checkCanAct(world, player_)) {
        return std::nullopt;
    }
    const sim::Row body = sim::livingBody(world, world.players[player_]);
    if (world.rules().player.inventorySlots > 0 && random_.chance(0.02)) {
        return sim::OpenInventory{player_};
    }
    const Explorer::Step step = explorer_.step(world, body);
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
                     ? sim::Stick::of(*step.waypoint - world.actors.position(body))
                     : anyStick();
    input.aim = anyStick();
    input.dash = random_.chance(0.1);
    input.attack = random_.chance(0.7);
    return sim::SetInput{player_, input};
}

} // namespace playbench::bots

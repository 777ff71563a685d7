#include "runtime/bots/bot.h"

#include "runtime/base/wording.h"
#include "runtime/bots/movement.h"
#include "runtime/bots/outfitting.h"
#include "runtime/sim/players/offers.h"

namespace playbench::bots {

const std::vector<Skill>& skills() {
    static const std::vector<Skill> list = {{"average", 10}, {"idle", 0}};
    return list;
}

Result<Skill> findSkill(std::string_view name) {
    const int index = script::findDeclaration(skills(), name);
    if (index < 0) {
        return Error{"There is no bot " + inQuotes(name) + "." +
                         suggestOrList(name, script::namesOf(skills())),
                     Fault::Usage};
    }
    return skills()[index];
}

Bot::Bot(Skill skill, int player, std::uint64_t seed)
    : skill_(skill), player_(player),
      random_(RandomStream::derive(seed, "bot " + std::to_string(player))) {}

std::optional<sim::Command> Bot::decide(const sim::World& world) {
    if (const sim::Offer* offer = sim::openOffer(world, player_)) {
        if (offer->kind >= sim::OfferKind::Inventory) {
            return sim::Choose{player_, outfit(world, *offer)};
        }
        if (offer->kind == sim::OfferKind::Camp) {
            return sim::Choose{player_, shopInCamp(world, *offer, random_)};
        }
        return sim::Choose{player_, offer->dialogue ? explorer_.answer(*offer) : answer(*offer)};
    }
    const sim::Row body = sim::livingBody(world, world.players[player_]);
    if (body == sim::nobody || !world.rules().player.hasBody || skill_.reactionTicks == 0 ||
        world.tick % skill_.reactionTicks != 0) {
        return std::nullopt;
    }
    if (!sim::refuseUnlessFree(world, player_)) {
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
    return sim::SetInput{player_, chooseInput(world, body, step.waypoint)};
}

int Bot::answer(const sim::Offer& offer) {
    // Free rerolls and free items could otherwise keep it shopping for ever.
    constexpr int mostRerolls = 1;
    const auto wish = [&](const sim::Option& option) {
        return option.kind == sim::OptionKind::Take && option.isAvailable ? 1.0 : 0.0;
    };
    if (const int taken = random_.weighted(offer.options, wish); taken >= 0) {
        return taken;
    }
    // Only a shop can have nothing to take. Its last two options are to reroll and to leave.
    const int leave = static_cast<int>(offer.options.size()) - 1;
    const bool boughtAll = std::all_of(offer.options.begin(), offer.options.end() - 2,
                                       [](const sim::Option& option) { return option.isSold; });
    return boughtAll && offer.rerolls < mostRerolls && offer.options[leave - 1].isAvailable
               ? leave - 1
               : leave;
}

} // namespace playbench::bots

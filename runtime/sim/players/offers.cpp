#include "runtime/sim/players/offers.h"

#include "runtime/sim/actors/holdings.h"
#include "runtime/sim/players/control.h"
#include "runtime/sim/run.h"
#include "runtime/sim/scripts/world_context.h"

#include <algorithm>

namespace playbench::sim {
namespace {

std::vector<Option> rollUpgrades(World& world, Row body) {
    const content::LevelUpsDef& rules = world.rules().levelUps;
    auto pool = world.content->poolOf(rules.upgrades);
    std::erase_if(pool, [&](auto upgrade) {
        const Source source{SourceKind::Upgrade, upgrade.slot};
        const WorldContext context(world, {body, nobody, 0, levelOf(world, body, source)});
        return !canGain(world, body, source) || !world[upgrade].condition(context);
    });
    std::vector<Option> options;
    while (std::ssize(options) < rules.choices) {
        const int picked =
            world.random.offers.weighted(pool, [&](auto upgrade) { return world[upgrade].weight; });
        if (picked < 0) {
            break;
        }
        const Source source{SourceKind::Upgrade, pool[picked].slot};
        options.push_back({source, levelOf(world, body, source) + 1});
        pool.erase(pool.begin() + picked);
    }
    return options;
}

} // namespace

const Offer* openOffer(const World& world, int player) {
    const auto offer = std::ranges::find(world.offers, player, &Offer::player);
    return offer == world.offers.end() ? nullptr : &*offer;
}

void offerCharacters(World& world, int player) {
    Offer offer{OfferKind::Character, player};
    for (const auto character : world.content->poolOf(world.rules().characters)) {
        offer.options.push_back({{SourceKind::Character, character.slot}});
    }
    world.offers.push_back(std::move(offer));
}

void offerLevelUps(World& world) {
    for (int index = 0; index < std::ssize(world.players); ++index) {
        Player& player = world.players[index];
        if (player.owedChoices == 0 || openOffer(world, index) != nullptr) {
            continue;
        }
        const Row body = livingBody(world, player);
        const bool plays = body != nobody && world.outcome == Outcome::Playing;
        std::vector<Option> options = plays ? rollUpgrades(world, body) : std::vector<Option>();
        player.owedChoices = options.empty() ? 0 : player.owedChoices - 1;
        if (!options.empty()) {
            world.offers.push_back({OfferKind::LevelUp, index, std::move(options)});
        }
    }
}

Status choose(World& world, int player, int option) {
    const Offer* offer = openOffer(world, player);
    if (offer == nullptr || option < 0 || option >= std::ssize(offer->options)) {
        return Error{"Player " + std::to_string(player + 1) + " is not being offered an option " +
                     std::to_string(option + 1) + "."};
    }
    const Source chosen = offer->options[option].source;
    std::erase_if(world.offers, [&](const Offer& open) { return open.player == player; });
    if (chosen.kind == SourceKind::Character) {
        embody(world, player, {chosen.slot});
        beginWhenAllAreReady(world);
    } else {
        gain(world, rowOf(world, world.players[player].body), chosen);
    }
    emitEvent(world, EventKind::Choice, rowOf(world, world.players[player].body));
    return Done{};
}

} // namespace playbench::sim

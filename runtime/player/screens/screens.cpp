#include "runtime/player/screens/screens.h"

#include "runtime/base/wording.h"
#include "runtime/sim/actors/holdings.h"
#include "runtime/sim/actors/stats.h"
#include "runtime/sim/players/evolutions.h"
#include "runtime/sim/players/offers.h"
#include "runtime/sim/waves/waves.h"

namespace playbench::player {
namespace {

MenuEntry button(Intent intent, const std::string& label, int option = 0) {
    return {intent, option, {label, {}, {}, {}}};
}

std::vector<Fact> statsOf(const sim::World& world, const sim::Player& player) {
    const sim::Row body = sim::rowOf(world, player.body);
    std::vector<Fact> facts;
    if (body != sim::nobody) {
        facts.push_back({"Health", formatNumber(std::ceil(world.actors.health[body]))});
    }
    for (const auto record : world.content->all<content::StatDef>()) {
        const content::StatDef& stat = world[record];
        if (body != sim::nobody && stat.display != content::Display::Hidden) {
            const double value = sim::statOf(world, body, record);
            const Rgba changed = value > stat.base ? palette::good : palette::bad;
            facts.push_back(
                {stat.name, statText(stat, value), value == stat.base ? palette::text : changed});
        }
    }
    return facts;
}

Menu pauseMenu(const sim::World& world, const sim::Player& player) {
    return {.title = {"Paused"},
            .subtitle = {"Move: W A S D, arrows, stick or hold the mouse   ·   Dash: Space",
                         palette::muted},
            .facts = statsOf(world, player),
            .buttons = {button(Intent::Resume, "Resume"), button(Intent::Retry, "Restart"),
                        button(Intent::Quit, "Quit")}};
}

Menu resultsMenu(const sim::World& world, const sim::Player& player) {
    const bool won = world.outcome == sim::Outcome::Victory;
    return {.title = won ? Line{"Victory", palette::gold} : Line{"Defeat", palette::bad},
            .subtitle = {player.character ? world[player.character].name : "", palette::muted},
            .facts = {{"Wave", std::to_string(world.wave.number) + " of " +
                                   std::to_string(sim::waveCount(world))},
                      {"Time", clockText(world.tick / ticksPerSecond)},
                      {"Kills", std::to_string(player.kills)},
                      {"Level", std::to_string(player.level)}},
            .buttons = {button(Intent::Retry, "Retry"), button(Intent::Quit, "Quit")}};
}

MenuEntry shopCard(const sim::World& world, const sim::Offer& offer, int index) {
    const sim::Option& option = offer.options[index];
    const sim::Player& player = world.players[offer.player];
    const content::ItemDef& item = world[content::Ref<content::ItemDef>{option.source.slot}];
    MenuEntry card{Intent::Choose, index, captionOf(*world.content, option.source)};
    if (item.tier) {
        card.frame = Rgba::of(world[*item.tier].color);
        card.tag = {world[*item.tier].name, card.frame};
    }
    if (item.weapon) {
        const sim::Row body = sim::rowOf(world, player.body);
        const sim::Source weapon = sim::presentFormOf(world, body, *item.weapon);
        const int level = sim::levelOf(world, body, weapon) + (option.isSold ? 0 : 1);
        const std::string name = captionOf(*world.content, weapon).name;
        card.caption.effects.insert(
            card.caption.effects.begin(),
            {level > 1 ? name + " level " + std::to_string(level) : "New: " + name, palette::gold});
    }
    card.enabled = option.isAvailable;
    card.footer = option.isSold ? Line{"Sold", palette::text}
                                : Line{std::to_string(option.price) + " gold",
                                       option.price <= player.gold ? palette::gold : palette::bad};
    return card;
}

Menu shopMenu(const sim::World& world, const sim::Offer& offer) {
    const sim::Player& player = world.players[offer.player];
    Menu menu{.title = {world[offer.shop].name},
              .subtitle = {"You have " + std::to_string(player.gold) + " gold", palette::gold},
              .facts = statsOf(world, player)};
    for (int index = 0; index < std::ssize(offer.options); ++index) {
        const sim::Option& option = offer.options[index];
        if (option.kind == sim::OptionKind::Take) {
            menu.cards.push_back(shopCard(world, offer, index));
            continue;
        }
        const bool leaves = option.kind == sim::OptionKind::Leave;
        menu.buttons.push_back(button(
            Intent::Choose,
            leaves ? "Next wave" : "Reroll: " + std::to_string(option.price) + " gold", index));
        menu.buttons.back().enabled = option.isAvailable;
    }
    return menu;
}

Menu evolutionMenu(const sim::World& world, const sim::Offer& offer) {
    const content::EvolutionDef& recipe = world[offer.recipe];
    const std::string catalyst = captionOf(*world.content, sim::catalystOf(recipe).source).name;
    MenuEntry card{Intent::Choose, 0, captionOf(*world.content, offer.options.front().source)};
    card.frame = palette::gold;
    card.footer = {"Evolve", palette::gold};
    return {
        .title = {"Evolution", palette::gold},
        .subtitle = {world[recipe.weapon].name + " + " + catalyst + ". This is offered only once.",
                     palette::muted},
        .cards = {card},
        .buttons = {button(Intent::Choose, "Keep the old one", 1)}};
}

Menu offerMenu(const sim::World& world, const sim::Offer& offer) {
    if (offer.kind == sim::OfferKind::Shop) {
        return shopMenu(world, offer);
    }
    if (offer.kind == sim::OfferKind::Evolution) {
        return evolutionMenu(world, offer);
    }
    const bool isOfCharacters = offer.kind == sim::OfferKind::Character;
    Menu menu = isOfCharacters
                    ? Menu{{world.content->project().name}, {"Choose a character", palette::muted}}
                    : Menu{{"Level up", palette::accent}, {"Choose an upgrade", palette::muted}};
    for (const sim::Option& option : offer.options) {
        MenuEntry card{Intent::Choose, static_cast<int>(menu.cards.size()),
                       captionOf(*world.content, option.source)};
        if (!isOfCharacters) {
            card.tag = option.level == 1
                           ? Line{"New", palette::gold}
                           : Line{"Level " + std::to_string(option.level), palette::accent};
        }
        menu.cards.push_back(std::move(card));
    }
    return menu;
}

} // namespace

std::optional<Menu> menuFor(const sim::World& world, int player, bool isPaused) {
    if (world.outcome != sim::Outcome::Playing) {
        return resultsMenu(world, world.players[player]);
    }
    if (isPaused) {
        return pauseMenu(world, world.players[player]);
    }
    const sim::Offer* offer = sim::openOffer(world, player);
    return offer != nullptr ? std::optional(offerMenu(world, *offer)) : std::nullopt;
}

} // namespace playbench::player

#include "runtime/player/screens/screens.h"

#include "runtime/sim/actors/stats.h"
#include "runtime/sim/players/offers.h"
#include "runtime/sim/waves/waves.h"

namespace playbench::player {
namespace {

MenuEntry button(Intent intent, const std::string& label) {
    return {intent, 0, {label, {}, {}, {}}};
}

std::vector<Fact> statsOf(const sim::World& world, const sim::Player& player) {
    const sim::Row body = sim::rowOf(world, player.body);
    std::vector<Fact> facts;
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
            .subtitle = "Move: W A S D, arrows, stick or hold the mouse   ·   Dash: Space",
            .facts = statsOf(world, player),
            .buttons = {button(Intent::Resume, "Resume"), button(Intent::Retry, "Restart"),
                        button(Intent::Quit, "Quit")}};
}

Menu resultsMenu(const sim::World& world, const sim::Player& player) {
    const bool won = world.outcome == sim::Outcome::Victory;
    return {.title = won ? Line{"Victory", palette::gold} : Line{"Defeat", palette::bad},
            .subtitle = player.character ? world[player.character].name : "",
            .facts = {{"Wave", std::to_string(world.wave.number) + " of " +
                                   std::to_string(sim::waveCount(world))},
                      {"Time", clockText(world.tick / ticksPerSecond)},
                      {"Kills", std::to_string(player.kills)},
                      {"Level", std::to_string(player.level)}},
            .buttons = {button(Intent::Retry, "Retry"), button(Intent::Quit, "Quit")}};
}

Menu offerMenu(const sim::World& world, const sim::Offer& offer) {
    const bool isOfCharacters = offer.kind == sim::OfferKind::Character;
    Menu menu = isOfCharacters ? Menu{{world.content->project().name}, "Choose a character"}
                               : Menu{{"Level up", palette::accent}, "Choose an upgrade"};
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

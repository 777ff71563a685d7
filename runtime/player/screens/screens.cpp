#include "runtime/player/screens/screens.h"

#include "runtime/base/wording.h"
#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/rules/items/evolutions.h"
#include "runtime/sim/rules/items/offers.h"
#include "runtime/sim/rules/levels/floors.h"
#include "runtime/sim/rules/players/profiles.h"
#include "runtime/sim/rules/waves/waves.h"

namespace playbench::player {
namespace {

Menu withContinue(Menu menu, const sim::World& world, const MenuContext& context) {
    if (context.hasSave) {
        menu.buttons.push_back(button(Intent::Continue, phrasesOf(world).continueGame));
    }
    return menu;
}

Menu pauseMenu(const sim::World& world, const sim::Player& player, const MenuContext& context) {
    const content::PhrasesDef& words = phrasesOf(world);
    Menu menu = {.title = {words.paused},
                 .subtitle = {context.keys.hint(words.controls), palette::muted},
                 .facts = statsOf(world, player),
                 .buttons = {button(Intent::Resume, words.resume),
                             button(Intent::Retry, words.restart),
                             button(Intent::Quit, words.quit)}};
    const sim::Row body = sim::rowOf(world, player.body);
    if (body != sim::nobody && sim::attacksByHand(world, body)) {
        menu.hints.push_back(context.keys.hint(words.attackControls));
    }
    if (world.players.size() > 1) {
        menu.hints.push_back(context.keys.hint(words.secondControls));
    }
    if (context.canSave) {
        menu.buttons.insert(menu.buttons.begin() + 1, button(Intent::Save, words.save));
    }
    menu = withContinue(menu, world, context);
    if (context.volumes) {
        menu.buttons.push_back(
            button(Intent::MusicVolume, say(words.musicVolume, context.volumes->music)));
        menu.buttons.push_back(
            button(Intent::EffectsVolume, say(words.effectsVolume, context.volumes->effects)));
    }
    return menu;
}

/// What can be changed until the run begins. The offer's own buttons stay last.
Menu withSetUp(Menu menu, const sim::World& world, const MenuContext& context) {
    const content::PhrasesDef& words = phrasesOf(world);
    const std::vector<MenuEntry> own = std::exchange(menu.buttons, {});
    if (world.players.front().character &&
        world.content->poolOf(world.rules().characters).size() > 1) {
        menu.buttons.push_back(button(Intent::Character, words.character));
    }
    if (world.rules().player.mostPlayers > 1) {
        menu.buttons.push_back(
            button(Intent::Players, say(words.players, static_cast<int>(world.players.size()))));
    }
    if (std::ranges::count(world.rules().hud, content::Hud::Seed) != 0) {
        menu.buttons.push_back(button(Intent::Seed, say(words.seed, std::to_string(world.seed))));
    }
    menu = withContinue(menu, world, context);
    menu.buttons.insert(menu.buttons.end(), own.begin(), own.end());
    return menu;
}

Menu headingOf(const sim::World& world, sim::OfferKind kind) {
    const content::PhrasesDef& words = phrasesOf(world);
    switch (kind) {
    case sim::OfferKind::Character:
        return {{world.content->project().name}, {words.chooseCharacter, palette::muted}};
    case sim::OfferKind::Pick:
        return {{words.pick, palette::accent}, {words.chooseUpgrade, palette::muted}};
    case sim::OfferKind::Treasure:
        return {{words.treasure, palette::gold}, {words.chooseItem, palette::muted}};
    case sim::OfferKind::Loadout:
        return {{words.chooseWeapon}};
    default:
        return {{words.levelUp, palette::accent}, {words.chooseUpgrade, palette::muted}};
    }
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
            {level > 1 ? say(phrasesOf(world).weaponLevel, name, std::to_string(level))
                       : say(phrasesOf(world).newWeapon, name),
             palette::gold});
    }
    card.enabled = option.isAvailable;
    card.footer = option.isSold ? Line{phrasesOf(world).sold, palette::text}
                                : Line{say(phrasesOf(world).price, option.price),
                                       option.price <= player.gold ? palette::gold : palette::bad};
    return card;
}

Menu shopMenu(const sim::World& world, const sim::Offer& offer) {
    const sim::Player& player = world.players[offer.player];
    Menu menu{.title = {world[offer.shop].name},
              .subtitle = {say(phrasesOf(world).purse, player.gold), palette::gold},
              .facts = statsOf(world, player)};
    for (int index = 0; index < std::ssize(offer.options); ++index) {
        const sim::Option& option = offer.options[index];
        if (option.kind == sim::OptionKind::Take) {
            menu.cards.push_back(shopCard(world, offer, index));
            continue;
        }
        const bool leaves = option.kind == sim::OptionKind::Leave;
        menu.buttons.push_back(
            button(Intent::Choose,
                   leaves ? (world.level.transition.isUnderway() ? phrasesOf(world).leave
                                                                 : phrasesOf(world).nextWave)
                          : say(phrasesOf(world).reroll, option.price),
                   index));
        menu.buttons.back().enabled = option.isAvailable;
    }
    return menu;
}

Menu evolutionMenu(const sim::World& world, const sim::Offer& offer) {
    const content::EvolutionDef& recipe = world[offer.recipe];
    const std::string catalyst = captionOf(*world.content, sim::catalystOf(recipe).source).name;
    MenuEntry card{Intent::Choose, 0, captionOf(*world.content, offer.options.front().source)};
    card.frame = palette::gold;
    card.footer = {phrasesOf(world).evolve, palette::gold};
    return {.title = {phrasesOf(world).evolution, palette::gold},
            .subtitle = {say(phrasesOf(world).recipe, world[recipe.weapon].name, catalyst),
                         palette::muted},
            .cards = {card},
            .buttons = {button(Intent::Choose, phrasesOf(world).keep, 1)}};
}

Menu offerMenu(const sim::World& world, const sim::Offer& offer, int selected) {
    if (offer.kind == sim::OfferKind::Camp) {
        return campMenu(world, offer, selected);
    }
    if (offer.kind >= sim::OfferKind::Dialogue) {
        return offer.dialogue ? dialogueMenu(world, offer) : itemsMenu(world, offer);
    }
    if (offer.kind == sim::OfferKind::Shop) {
        return shopMenu(world, offer);
    }
    if (offer.kind == sim::OfferKind::Evolution) {
        return evolutionMenu(world, offer);
    }
    Menu menu = headingOf(world, offer.kind);
    for (const sim::Option& option : offer.options) {
        MenuEntry card{Intent::Choose, static_cast<int>(menu.cards.size()),
                       captionOf(*world.content, option.source, option.level)};
        card.enabled = option.isAvailable;
        card.footer.text = option.isAvailable ? "" : phrasesOf(world).exitLocked;
        if (option.source.kind == sim::SourceKind::Item) {
            const content::Ref<content::ItemDef> item{option.source.slot};
            card.caption.name += option.count > 1 ? " ×" + std::to_string(option.count) : "";
            card.frame = rarityOf(*world.content, item);
            card.tag = {world[item].tier ? world[*world[item].tier].name : "", card.frame};
        } else if (option.source.kind == sim::SourceKind::Upgrade) {
            card.tag = option.level == 1
                           ? Line{phrasesOf(world).isNew, palette::gold}
                           : Line{say(phrasesOf(world).levelNumber, option.level), palette::accent};
        }
        menu.cards.push_back(std::move(card));
    }
    return menu;
}

} // namespace

MenuEntry button(Intent intent, const std::string& label, int option) {
    return {intent, option, {label, {}, {}, {}}};
}

std::vector<Fact> statsOf(const sim::World& world, const sim::Player& player) {
    const sim::Row body = sim::rowOf(world, player.body);
    std::vector<Fact> facts;
    if (body != sim::nobody && world.rules().player.hasBody) {
        facts.push_back(
            {phrasesOf(world).health, formatNumber(std::ceil(world.actors.health[body]))});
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

std::optional<Menu> menuFor(const sim::World& world, int player, bool isPaused,
                            const MenuContext& context) {
    if (world.outcome != sim::Outcome::Playing) {
        return withContinue(resultsMenu(world), world, context);
    }
    if (isPaused) {
        return pauseMenu(world, world.players[player], context);
    }
    const sim::Offer* offer = sim::openOffer(world, player);
    if (offer == nullptr) {
        return std::nullopt;
    }
    Menu menu = offerMenu(world, *offer, context.selected);
    if (world.players.size() > 1 && menu.style != MenuStyle::Speech) {
        menu.title = {say(phrasesOf(world).playerNumber, player + 1) + ": " + menu.title.text,
                      playerColor(player)};
    }
    return sim::hasBegun(world) ? menu : withSetUp(menu, world, context);
}

Menu seedMenu(const sim::World& world, const std::string& digits) {
    const content::PhrasesDef& words = phrasesOf(world);
    return {.title = {digits + "_", palette::accent},
            .subtitle = {words.typeSeed, palette::muted},
            .buttons = {button(Intent::UseSeed, words.start), button(Intent::Seed, words.cancel)}};
}

std::pair<int, int> shownWave(const sim::World& world) {
    if (const content::FloorDef* floor = sim::presentFloor(world);
        floor != nullptr && floor->wavesToOutlive > 0) {
        return {world.wave.number - floor->firstWave + 1, floor->wavesToOutlive};
    }
    return {world.wave.number, sim::isEndless(world.rules()) ? 0 : sim::waveCount(world)};
}

} // namespace playbench::player

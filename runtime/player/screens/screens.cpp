#include "runtime/player/screens/screens.h"

#include "runtime/base/wording.h"
#include "runtime/sim/api/content_rules.h"
#include "runtime/sim/api/questions/offer_details.h"
#include "runtime/sim/api/questions/run.h"
#include "runtime/sim/api/wave_table.h"

namespace playbench::player {
namespace {

Menu withContinue(Menu menu, const sim::Frame& frame, const MenuContext& context) {
    if (context.hasSave) {
        menu.buttons.push_back(button(Intent::Continue, phrasesOf(frame).continueGame));
    }
    return menu;
}

Menu pauseMenu(const sim::Simulation& simulation, const sim::PlayerView& player,
               const MenuContext& context) {
    const sim::Frame& frame = simulation.frame();
    const content::PhrasesDef& words = phrasesOf(frame);
    Menu menu = {.title = {words.paused},
                 .subtitle = {context.keys.hint(words.controls), palette::muted},
                 .facts = statsOf(simulation, player),
                 .buttons = {button(Intent::Resume, words.resume),
                             button(Intent::Retry, words.restart),
                             button(Intent::Quit, words.quit)}};
    const sim::Row body = player.body;
    if (body != sim::nobody && sim::attacksByHand(simulation, body)) {
        menu.hints.push_back(context.keys.hint(words.attackControls));
    }
    if (frame.players.size() > 1) {
        menu.hints.push_back(context.keys.hint(words.secondControls));
    }
    if (context.canSave) {
        menu.buttons.insert(menu.buttons.begin() + 1, button(Intent::Save, words.save));
    }
    menu = withContinue(menu, frame, context);
    if (context.volumes) {
        menu.buttons.push_back(
            button(Intent::MusicVolume, say(words.musicVolume, context.volumes->music)));
        menu.buttons.push_back(
            button(Intent::EffectsVolume, say(words.effectsVolume, context.volumes->effects)));
    }
    return menu;
}

/// What can be changed until the run begins. The offer's own buttons stay last.
Menu withSetup(Menu menu, const sim::Frame& frame, const MenuContext& context) {
    const content::PhrasesDef& words = phrasesOf(frame);
    const std::vector<MenuEntry> own = std::exchange(menu.buttons, {});
    if (frame.players.front().character &&
        frame.content->poolOf(frame.rules().characters).size() > 1) {
        menu.buttons.push_back(button(Intent::Character, words.character));
    }
    if (frame.rules().player.mostPlayers > 1) {
        menu.buttons.push_back(
            button(Intent::Players, say(words.players, static_cast<int>(frame.players.size()))));
    }
    if (std::ranges::count(frame.rules().hud, content::Hud::Seed) != 0) {
        menu.buttons.push_back(button(Intent::Seed, say(words.seed, std::to_string(frame.seed))));
    }
    menu = withContinue(menu, frame, context);
    menu.buttons.insert(menu.buttons.end(), own.begin(), own.end());
    return menu;
}

Menu headingOf(const sim::Frame& frame, sim::OfferKind kind) {
    const content::PhrasesDef& words = phrasesOf(frame);
    switch (kind) {
    case sim::OfferKind::Character:
        return {{frame.content->project().name}, {words.chooseCharacter, palette::muted}};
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

MenuEntry shopCard(const sim::Simulation& simulation, const sim::Offer& offer, int index) {
    const sim::Frame& frame = simulation.frame();
    const sim::Option& option = offer.options[index];
    const sim::PlayerView& player = frame.players[offer.player];
    const content::ItemDef& item = frame[content::Ref<content::ItemDef>{option.source.slot}];
    MenuEntry card{Intent::Choose, index, captionOf(*frame.content, option.source)};
    if (item.tier) {
        card.frame = Rgba::of(frame[*item.tier].color);
        card.tag = {frame[*item.tier].name, card.frame};
    }
    if (item.weapon) {
        const sim::Source weapon = sim::presentFormOf(simulation, player.body, *item.weapon);
        const int level = player.levelOf(weapon) + (option.isSold ? 0 : 1);
        const std::string name = captionOf(*frame.content, weapon).name;
        card.caption.effects.insert(
            card.caption.effects.begin(),
            {level > 1 ? say(phrasesOf(frame).weaponLevel, name, std::to_string(level))
                       : say(phrasesOf(frame).newWeapon, name),
             palette::gold});
    }
    card.enabled = option.isAvailable;
    card.footer = option.isSold ? Line{phrasesOf(frame).sold, palette::text}
                                : Line{say(phrasesOf(frame).price, option.price),
                                       option.price <= player.gold ? palette::gold : palette::bad};
    return card;
}

Menu shopMenu(const sim::Simulation& simulation, const sim::Offer& offer) {
    const sim::Frame& frame = simulation.frame();
    const sim::PlayerView& player = frame.players[offer.player];
    Menu menu{.title = {frame[offer.shop].name},
              .subtitle = {say(phrasesOf(frame).purse, player.gold), palette::gold},
              .facts = statsOf(simulation, player)};
    for (int index = 0; index < std::ssize(offer.options); ++index) {
        const sim::Option& option = offer.options[index];
        if (option.kind == sim::OptionKind::Take) {
            menu.cards.push_back(shopCard(simulation, offer, index));
            continue;
        }
        const bool leaves = option.kind == sim::OptionKind::Leave;
        menu.buttons.push_back(button(
            Intent::Choose,
            leaves ? (frame.level.leavesAt ? phrasesOf(frame).leave : phrasesOf(frame).nextWave)
                   : say(phrasesOf(frame).reroll, option.price),
            index));
        menu.buttons.back().enabled = option.isAvailable;
    }
    return menu;
}

Menu evolutionMenu(const sim::Frame& frame, const sim::Offer& offer) {
    const content::EvolutionDef& recipe = frame[offer.recipe];
    const std::string catalyst = captionOf(*frame.content, sim::catalystOf(recipe).source).name;
    MenuEntry card{Intent::Choose, 0, captionOf(*frame.content, offer.options.front().source)};
    card.frame = palette::gold;
    card.footer = {phrasesOf(frame).evolve, palette::gold};
    return {.title = {phrasesOf(frame).evolution, palette::gold},
            .subtitle = {say(phrasesOf(frame).recipe, frame[recipe.weapon].name, catalyst),
                         palette::muted},
            .cards = {card},
            .buttons = {button(Intent::Choose, phrasesOf(frame).keep, 1)}};
}

Menu offerMenu(const sim::Simulation& simulation, const sim::Offer& offer, int selected) {
    const sim::Frame& frame = simulation.frame();
    if (offer.kind == sim::OfferKind::Camp) {
        return campMenu(simulation, offer, selected);
    }
    if (offer.kind == sim::OfferKind::Dialogue) {
        return dialogueMenu(frame, offer);
    }
    if (sim::listsTheBag(offer.kind)) {
        return itemsMenu(simulation, offer);
    }
    if (offer.kind == sim::OfferKind::Shop) {
        return shopMenu(simulation, offer);
    }
    if (offer.kind == sim::OfferKind::Evolution) {
        return evolutionMenu(frame, offer);
    }
    Menu menu = headingOf(frame, offer.kind);
    for (const sim::Option& option : offer.options) {
        MenuEntry card{Intent::Choose, static_cast<int>(menu.cards.size()),
                       captionOf(*frame.content, option.source, option.level)};
        card.enabled = option.isAvailable;
        card.footer.text = option.isAvailable ? "" : phrasesOf(frame).exitLocked;
        if (option.source.kind == sim::SourceKind::Item) {
            const content::Ref<content::ItemDef> item{option.source.slot};
            card.caption.name += option.count > 1 ? " ×" + std::to_string(option.count) : "";
            card.frame = rarityOf(*frame.content, item);
            card.tag = {frame[item].tier ? frame[*frame[item].tier].name : "", card.frame};
        } else if (option.source.kind == sim::SourceKind::Upgrade) {
            card.tag = option.level == 1
                           ? Line{phrasesOf(frame).isNew, palette::gold}
                           : Line{say(phrasesOf(frame).levelNumber, option.level), palette::accent};
        }
        menu.cards.push_back(std::move(card));
    }
    return menu;
}

} // namespace

MenuEntry button(Intent intent, const std::string& label, int option) {
    return {intent, option, {label, {}, {}, {}}};
}

std::vector<Fact> statsOf(const sim::Simulation& simulation, const sim::PlayerView& player) {
    const sim::Frame& frame = simulation.frame();
    const sim::Row body = player.body;
    std::vector<Fact> facts;
    if (body != sim::nobody && frame.rules().player.hasBody) {
        facts.push_back(
            {phrasesOf(frame).health, formatNumber(std::ceil(frame.bodies.health[body]))});
    }
    for (const auto record : frame.content->all<content::StatDef>()) {
        const content::StatDef& stat = frame[record];
        if (body != sim::nobody && stat.display != content::Display::Hidden) {
            const double value = sim::statOf(simulation, body, record);
            const Rgba changed = value > stat.base ? palette::good : palette::bad;
            facts.push_back(
                {stat.name, statText(stat, value), value == stat.base ? palette::text : changed});
        }
    }
    return facts;
}

std::optional<Menu> menuFor(const sim::Simulation& simulation, int player, bool isPaused,
                            const MenuContext& context) {
    const sim::Frame& frame = simulation.frame();
    if (frame.outcome != sim::Outcome::Playing) {
        return withContinue(resultsMenu(simulation), frame, context);
    }
    if (isPaused) {
        return pauseMenu(simulation, frame.players[player], context);
    }
    const sim::Offer* offer = simulation.offerOf(player);
    if (offer == nullptr) {
        return std::nullopt;
    }
    Menu menu = offerMenu(simulation, *offer, context.selected);
    menu.offer = offer->serial;
    if (frame.players.size() > 1 && menu.style != MenuStyle::Speech) {
        menu.title = {say(phrasesOf(frame).playerNumber, player + 1) + ": " + menu.title.text,
                      playerColor(player)};
    }
    return frame.hasBegun ? menu : withSetup(menu, frame, context);
}

Menu seedMenu(const sim::Frame& frame, const std::string& digits) {
    const content::PhrasesDef& words = phrasesOf(frame);
    return {.title = {digits + "_", palette::accent},
            .subtitle = {words.typeSeed, palette::muted},
            .buttons = {button(Intent::UseSeed, words.start), button(Intent::Seed, words.cancel)}};
}

std::pair<int, int> shownWave(const sim::Frame& frame) {
    if (const content::FloorDef* floor =
            frame.level.isOnFloor ? &frame.rules().floors[frame.level.floor - 1] : nullptr;
        floor != nullptr && floor->wavesToOutlive > 0) {
        return {frame.wave.number - floor->firstWave + 1, floor->wavesToOutlive};
    }
    return {frame.wave.number, sim::isEndless(frame.rules())
                                   ? 0
                                   : sim::waveCount(sim::tableOf(*frame.content, frame.rules()))};
}

} // namespace playbench::player

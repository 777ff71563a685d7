#include "runtime/sim/rules/players/camp.h"

#include "runtime/player/screens/screens.h"
#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/rules/items/inventory.h"

namespace playbench::player {

namespace {

using content::ItemType;
using Gear = content::Ref<content::ItemDef>;

const std::string& slotName(const content::PhrasesDef& words, ItemType type) {
    switch (type) {
    case ItemType::Weapon:
        return words.mainHand;
    case ItemType::OffHand:
        return words.offHand;
    case ItemType::TwoHanded:
        return words.twoHanded;
    case ItemType::Armor:
        return words.armor;
    default:
        return words.accessory;
    }
}

std::vector<Slot> slotsOf(const sim::World& world, sim::Row body) {
    std::vector<Slot> slots;
    for (const ItemType type :
         {ItemType::Weapon, ItemType::OffHand, ItemType::Armor, ItemType::Accessory}) {
        Slot& slot = slots.emplace_back(Slot{slotName(phrasesOf(world), type)});
        for (const sim::Holding& held : sim::findKit(world, body)->holdings) {
            if (held.isWorn && sim::displaces(world[Gear{held.source.slot}].itemType, type)) {
                slot.item = world[Gear{held.source.slot}].name;
                slot.look = world[Gear{held.source.slot}].look;
            }
        }
    }
    return slots;
}

Line campDeed(const sim::World& world, sim::Row body, const sim::Option& option) {
    const content::PhrasesDef& words = phrasesOf(world);
    if (option.kind != sim::OptionKind::Take) {
        return option.kind == sim::OptionKind::Equip ? Line{words.equip, palette::accent}
                                                     : Line{words.worn, palette::good};
    }
    if (option.isSold || !sim::meetsPrerequisites(world, body, option.source)) {
        return option.isSold ? Line{words.learned, palette::good}
                             : Line{words.exitLocked, palette::muted};
    }
    return {say(words.price, option.price), option.isAvailable ? palette::gold : palette::bad};
}

MenuEntry campRow(const sim::World& world, sim::Row body, const sim::Option& option, int index) {
    const content::PhrasesDef& words = phrasesOf(world);
    MenuEntry row{Intent::Choose,
                  index,
                  captionOf(*world.content, option.source),
                  {},
                  campDeed(world, body, option),
                  palette::text,
                  option.isAvailable};
    if (option.source.kind == sim::SourceKind::Item) {
        row.frame = rarityOf(*world.content, {option.source.slot});
        row.tag = {slotName(words, world[Gear{option.source.slot}].itemType), palette::muted};
        return row;
    }
    const content::SkillDef& skill = world[content::Ref<content::SkillDef>{option.source.slot}];
    row.caption.name += skill.maxLevel > 1
                            ? "  " + std::to_string(sim::levelOf(world, body, option.source)) +
                                  "/" + std::to_string(skill.maxLevel)
                            : "";
    for (const auto other : skill.prerequisites) {
        if (sim::levelOf(world, body, {sim::SourceKind::Skill, other.slot}) == 0) {
            row.caption.effects.push_back({say(words.needs, world[other].name), palette::bad});
        }
    }
    return row;
}

/// Fills the sheet with what the player would be after taking the option, tried on a copy.
void preview(const sim::World& world, int player, const sim::Option& option, Menu& menu) {
    const sim::Row body = sim::rowOf(world, world.players[player].body);
    sim::World trial = world;
    if (option.kind == sim::OptionKind::Equip ||
        (option.kind == sim::OptionKind::Take && !option.isSold)) {
        sim::handleInCamp(trial, player, option);
    }
    const std::vector<Slot> now = std::exchange(menu.slots, slotsOf(trial, body));
    for (std::size_t index = 0; index < now.size(); ++index) {
        menu.slots[index].isChanged = menu.slots[index].item != now[index].item;
    }
    menu.slots.resize(now.size());
    for (const auto record : world.content->all<content::StatDef>()) {
        const content::StatDef& stat = world[record];
        const double before = sim::statOf(world, body, record);
        const double after = sim::statOf(trial, body, record);
        if (stat.display != content::Display::Hidden) {
            menu.facts.push_back(before == after
                                     ? Fact{stat.name, statText(stat, after)}
                                     : Fact{stat.name,
                                            statText(stat, before) + " → " + statText(stat, after),
                                            after > before ? palette::good : palette::bad});
        }
    }
}

} // namespace

Menu campMenu(const sim::World& world, const sim::Offer& offer, int selected) {
    const content::PhrasesDef& words = phrasesOf(world);
    const sim::Player& player = world.players[offer.player];
    const sim::Row body = sim::rowOf(world, player.body);
    const int rows = static_cast<int>(offer.options.size()) - 1;
    Menu menu{
        .title = {words.camp},
        .subtitle = {say(words.inBank, player.profile.bank, player.profile.runs), palette::gold},
        .buttons = {button(Intent::Choose, words.begin, rows)},
        .style = MenuStyle::List};
    for (int index = 0; index < rows; ++index) {
        menu.cards.push_back(campRow(world, body, offer.options[index], index));
    }
    if (!world.rules().profile.armory.empty()) {
        menu.slots = slotsOf(world, body);
    }
    menu.hints = {words.settlementRule};
    preview(world, offer.player, offer.options[std::min(selected, rows)], menu);
    return menu;
}

} // namespace playbench::player

#include "runtime/player/screens/screens.h"
#include "runtime/sim/api/content_rules.h"
#include "runtime/sim/api/questions/offer_details.h"
#include "runtime/sim/api/questions/run.h"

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

std::vector<Slot> slotsOf(const sim::Frame& frame, std::span<const sim::HoldingView> holdings) {
    std::vector<Slot> slots;
    for (const ItemType type :
         {ItemType::Weapon, ItemType::OffHand, ItemType::Armor, ItemType::Accessory}) {
        Slot& slot = slots.emplace_back(Slot{slotName(phrasesOf(frame), type)});
        for (const sim::HoldingView& held : holdings) {
            if (held.isWorn && sim::displaces(frame[Gear{held.source.slot}].itemType, type)) {
                slot.item = frame[Gear{held.source.slot}].name;
                slot.look = frame[Gear{held.source.slot}].look;
            }
        }
    }
    return slots;
}

Line campAction(const sim::Simulation& simulation, sim::Row body, const sim::Option& option) {
    const sim::Frame& frame = simulation.frame();
    const content::PhrasesDef& words = phrasesOf(frame);
    if (option.kind != sim::OptionKind::Take) {
        return option.kind == sim::OptionKind::Equip ? Line{words.equip, palette::accent}
                                                     : Line{words.worn, palette::good};
    }
    if (option.isSold || !sim::meetsPrerequisites(simulation, body, option.source)) {
        return option.isSold ? Line{words.learned, palette::good}
                             : Line{words.exitLocked, palette::muted};
    }
    return {say(words.price, option.price), option.isAvailable ? palette::gold : palette::bad};
}

MenuEntry campRow(const sim::Simulation& simulation, const sim::PlayerView& player,
                  const sim::Option& option, int index) {
    const sim::Frame& frame = simulation.frame();
    const content::PhrasesDef& words = phrasesOf(frame);
    MenuEntry row{Intent::Choose,
                  index,
                  captionOf(*frame.content, option.source),
                  {},
                  campAction(simulation, player.body, option),
                  palette::text,
                  option.isAvailable};
    if (option.source.kind == sim::SourceKind::Item) {
        row.frame = rarityOf(*frame.content, {option.source.slot});
        row.tag = {slotName(words, frame[Gear{option.source.slot}].itemType), palette::muted};
        return row;
    }
    const content::SkillDef& skill = frame[content::Ref<content::SkillDef>{option.source.slot}];
    row.caption.name += skill.maxLevel > 1 ? "  " + std::to_string(player.levelOf(option.source)) +
                                                 "/" + std::to_string(skill.maxLevel)
                                           : "";
    for (const auto other : skill.prerequisites) {
        if (player.levelOf({sim::SourceKind::Skill, other.slot}) == 0) {
            row.caption.effects.push_back({say(words.needs, frame[other].name), palette::bad});
        }
    }
    return row;
}

/// Fills the sheet with what the player would be after taking the option.
void preview(const sim::Simulation& simulation, int player, const sim::Option& option, Menu& menu) {
    const sim::Frame& frame = simulation.frame();
    const sim::CharacterSheet sheet = sim::previewCampOption(simulation, player, option);
    const std::vector<Slot> now = std::exchange(menu.slots, slotsOf(frame, sheet.holdings));
    for (std::size_t index = 0; index < now.size(); ++index) {
        menu.slots[index].isChanged = menu.slots[index].item != now[index].item;
    }
    menu.slots.resize(now.size());
    for (const auto& [record, after] : sheet.stats) {
        const content::StatDef& stat = frame[record];
        const double before = sim::statOf(simulation, frame.players[player].body, record);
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

Menu campMenu(const sim::Simulation& simulation, const sim::Offer& offer, int selected) {
    const sim::Frame& frame = simulation.frame();
    const content::PhrasesDef& words = phrasesOf(frame);
    const sim::PlayerView& player = frame.players[offer.player];

    const int rows = static_cast<int>(offer.options.size()) - 1;
    Menu menu{.title = {words.camp},
              .subtitle = {say(words.inBank, player.bank, player.runs), palette::gold},
              .buttons = {button(Intent::Choose, words.begin, rows)},
              .style = MenuStyle::List};
    for (int index = 0; index < rows; ++index) {
        menu.cards.push_back(campRow(simulation, player, offer.options[index], index));
    }
    if (!frame.rules().profile.armory.empty()) {
        menu.slots = slotsOf(frame, player.holdings);
    }
    menu.hints = {words.settlementRule};
    preview(simulation, offer.player, offer.options[std::min(selected, rows)], menu);
    return menu;
}

} // namespace playbench::player

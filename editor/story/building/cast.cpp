#include "editor/story/building/cast.h"

namespace playbench::editor::story {

template <class Def>
void Cast::noteTags() {
    for (const auto record : those<Def>()) {
        for (const std::string& tag : all[record].tags) {
            bearers_[tag].push_back(keyOf(all, record));
        }
    }
}

Cast::Cast(const Survey& survey, content::Ref<content::ModeDef> mode)
    : all(survey.all), records(survey.recordsInPlay(mode)),
      hasBuyer(
          std::ranges::any_of(those<content::NpcDef>(), [&](auto npc) { return all[npc].buys; })) {
    noteTags<content::ModeDef>();
    noteTags<content::CharacterDef>();
    noteTags<content::LevelDef>();
    noteTags<content::ItemDef>();
    noteTags<content::WeaponDef>();
    noteTags<content::UpgradeDef>();
    noteTags<content::SkillDef>();
    noteTags<content::DefenderDef>();
    noteTags<content::SynergyDef>();
    noteTags<content::StatusEffectDef>();
    for (const RecordKey& key : records) {
        const bool chargesGold = std::ranges::any_of(survey.scriptsOf(key), [](const Script& one) {
            return does(one.action, script::Verb::TakeGold);
        });
        for (const Script& script : survey.scriptsOf(key)) {
            scripts.push_back(&script);
            noteScript(script, chargesGold);
        }
    }
    for (const auto item : those<content::ItemDef>()) {
        if (all[item].itemType == content::ItemType::KeyItem) {
            storyItems.insert(item.slot);
        }
        if ((hasBuyer && all[item].sellPrice > 0) ||
            all[item].itemType == content::ItemType::Consumable) {
            losableItems.insert(item.slot);
        }
    }
    noteTrade(survey);
    noteSynergies(survey);
}

std::span<const RecordKey> Cast::bearersOf(const std::string& tag) const {
    const auto found = bearers_.find(tag);
    return found != bearers_.end() ? std::span(found->second) : std::span<const RecordKey>();
}

void Cast::noteScript(const Script& script, bool chargesGold) {
    for (const script::Mention& mention : script.condition.expression.mentions) {
        if (mention.type == "items") {
            storyItems.insert(mention.slot);
        }
    }
    const bool isOfItem = script.owner().type == "items";
    if (isOfItem && movesStory(script.action)) {
        storyItems.insert(all.find<content::ItemDef>(script.owner().id).slot);
    }
    // What is had in exchange for gold or another item may be worth more than that.
    const bool isExchange = chargesGold || isOfItem || does(script.action, script::Verb::TakeItem);
    for (const script::Action& action : script.action) {
        const content::Ref<content::ItemDef> item{action.target.slot};
        if (action.verb == script::Verb::TakeItem) {
            losableItems.insert(item.slot);
        } else if (action.verb == script::Verb::GiveItem && isExchange &&
                   ((hasBuyer && all[item].sellPrice > 0) || pays(all[item].action))) {
            storyItems.insert(item.slot);
        }
    }
}

/// Wares that may bring in more than they cost.
void Cast::noteTrade(const Survey& survey) {
    for (const auto npc : those<content::NpcDef>()) {
        for (const auto item : all[npc].wares) {
            const auto own = survey.scriptsOf(keyOf(all, item));
            const bool hasOwnUse =
                std::ranges::any_of(own, [](const Script& script) { return pays(script.action); });
            if (hasOwnUse || (hasBuyer && all[item].sellPrice > wholePart(all[item].price))) {
                bargains[keyOf(all, item)] = own.empty();
                storyItems.insert(item.slot);
            }
        }
    }
}

void Cast::noteSynergies(const Survey& survey) {
    std::set<std::string> tags;
    for (const auto synergy : those<content::SynergyDef>()) {
        if (std::ranges::any_of(survey.scriptsOf(keyOf(all, synergy)),
                                [](const Script& script) { return movesStory(script.action); })) {
            synergies.push_back(synergy);
            for (const content::NeedDef& need : all[synergy].needs) {
                tags.insert(need.tag);
            }
        }
    }
    for (const std::string& tag : tags) {
        for (const RecordKey& key : bearersOf(tag)) {
            if (key.type == "items") {
                synergyItems.insert(all.find<content::ItemDef>(key.id).slot);
            }
        }
    }
    storyItems.insert(synergyItems.begin(), synergyItems.end());
}

} // namespace playbench::editor::story

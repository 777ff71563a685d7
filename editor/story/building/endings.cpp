#include "editor/story/building/world.h"
#include "runtime/base/wording.h"
#include "runtime/sim/api/wave_table.h"

namespace playbench::editor::story {

namespace {

bool canDealDamage(const Survey& survey, content::Ref<content::ModeDef> mode) {
    return std::ranges::any_of(survey.recordsInPlay(mode, false), [&](const RecordKey& key) {
        return key.type == "weapons" || key.type == "hazards" ||
               std::ranges::any_of(survey.scriptsOf(key), [](const Script& script) {
                   return does(script.action, script::Verb::Damage) ||
                          does(script.action, script::Verb::Blast);
               });
    });
}

bool isZero(const content::Formula& formula) {
    const auto& code = formula.expression.code;
    return code.size() == 1 && code.front().operation == script::Operation::Number &&
           code.front().number <= 0;
}

/// Whether it fires and does damage whatever the story's state.
bool isDependable(const content::WeaponDef& weapon) {
    const auto firesNothing = [](const auto& attack) {
        if constexpr (requires { isZero(attack.count); }) {
            return isZero(attack.count);
        } else {
            return false;
        }
    };
    return weapon.condition.isEmpty && !isZero(weapon.damage) &&
           !std::visit(firesNothing, weapon.attack);
}

/// The slots of the weapons that come with an item which can be sold or taken, and with nothing
/// that the player is sure to keep.
std::set<int> losableWeapons(const Builder& builder) {
    const content::Content& all = builder.all;
    const content::ModeDef& rules = all[builder.mode];
    std::set<int> losable;
    for (const int item : builder.cast.losableItems) {
        const content::ItemDef& def = all[content::Ref<content::ItemDef>{item}];
        if (def.weapon && def.itemType != content::ItemType::Consumable) {
            losable.insert(def.weapon->slot);
        }
    }
    for (const auto character : builder.cast.those<content::CharacterDef>()) {
        for (const auto weapon : all[character].weapons) {
            losable.erase(weapon.slot);
        }
        for (const auto item : all[character].items) {
            if (all[item].weapon && !builder.cast.losableItems.contains(item.slot)) {
                losable.erase(all[item].weapon->slot);
            }
        }
    }
    for (const auto weapon : rules.loadout.weapons) {
        losable.erase(weapon.slot);
    }
    return losable;
}

/// Why the player's weapons may fail to kill; empty if one is sure to, or if there are none.
std::string doubtAboutWeapons(const Builder& builder) {
    const content::Content& all = builder.all;
    const content::ModeDef& rules = all[builder.mode];
    const std::set<int> losable = losableWeapons(builder);
    std::string doubt;
    for (const RecordKey& key : builder.survey.recordsInPlay(builder.mode, false)) {
        if (key.type != "weapons") {
            continue;
        }
        const auto weapon = all.find<content::WeaponDef>(key.id);
        if (isDependable(all[weapon]) && !losable.contains(weapon.slot)) {
            doubt.clear();
            break;
        }
        doubt = "Each of the player's weapons can be lost with its item, has a condition, or deals "
                "nothing by itself.";
    }
    for (const content::Formula* formula : {&rules.combat.damageDealt, &rules.combat.damageTaken}) {
        for (const script::Mention& mention : formula->expression.mentions) {
            if (mention.type.empty() || mention.type == "quests" || mention.type == "items") {
                doubt = "The mode's damage depends on " + inQuotes(mention.id) + ".";
            }
        }
    }
    return doubt;
}

/// The moves that only look: at quests, objectives and key items.
void addQuestions(Builder& builder) {
    const content::Content& all = builder.all;
    Model& model = builder.model;
    for (const auto quest : all.all<content::QuestDef>()) {
        const RecordKey key = keyOf(all, quest);
        const int stage = builder.questVariable(quest);
        model.facts[{key}] = {builder.question(Test::between(stage, active))};
        model.quests[quest.slot].completion = builder.question(Test::is(stage, complete));
        for (std::size_t index = 0; index < all[quest].objectives.size(); ++index) {
            const Location place = {key, childPointer("/objectives", index)};
            const int count = builder.objectiveVariable(quest, index);
            model.firstProgress[place] = {builder.question(Test::between(count, 1))};
            model.facts[place] = {
                builder.question(Test::between(count, all[quest].objectives[index].target))};
        }
    }
    for (const auto item : all.all<content::ItemDef>()) {
        if (all[item].itemType == content::ItemType::KeyItem) {
            const int held = builder.itemVariable(item);
            model.facts[{keyOf(all, item)}] = {
                builder.question(held >= 0 ? Test::between(held, 1) : Test::constant(false))};
        }
    }
}

} // namespace

void World::addEndings() {
    addQuestions(builder_);
    const content::Condition& condition = rules_.winCondition;
    const bool isWonByWaves = rules_.waveTable && !sim::isEndless(rules_);
    const Location place = {key_, !condition.isEmpty ? "/win_condition"
                                                     : (isWonByWaves ? "/wave_table" : "/floors")};
    const int site = builder_.site(place, "");
    if (isWonByWaves) {
        needsKills_ = needsKills_ || rules_.waves.mustClear ||
                      rules_.waves.ends == content::Ends::WhenCleared;
        builder_.move(at(wavePlaces_), builder_.site({key_, "/wave_table"}, "outlive the waves"),
                      win(done));
    }
    if (condition.expression.reads(script::Variable::Time)) {
        // Waiting helps only where the condition does not ask for a time that has an end.
        const Test late = builder_.test(condition, {.hasWaited = true});
        builder_.move(late, builder_.site(place, "wait"), win(done));
    }
    const Test met = condition.isEmpty ? Test::constant(false) : builder_.test(condition);
    const Test won = Test::any({met, won_ >= 0 ? Test::is(won_, 1) : Test::constant(false)});
    // A defeat that depends on how well one plays is taken to be avoided.
    const Test lost = rules_.loseCondition.isEmpty ? Test::constant(false)
                                                   : builder_.test(rules_.loseCondition).surely();
    if (!condition.isEmpty || isWonByWaves || !rules_.floors.empty()) {
        model_.win = builder_.question(Test::all({Test::negated(lost), won}), site);
    }
    model_.end = builder_.when(Test::any({lost, won.surely()}), done, site);
}

void World::addCaveats() {
    if (needsKills_) {
        const std::string doubt =
            canDealDamage(builder_.survey, builder_.mode)
                ? doubtAboutWeapons(builder_)
                : "The player has no weapon in this mode, and no way to get one.";
        if (!doubt.empty()) {
            model_.caveats.push_back({{key_, "/characters"},
                                      "that enemies can be killed, as the story needs. " + doubt});
        }
    }
    const Cast& cast = builder_.cast;
    std::size_t kept = 0;
    bool isNeeded = false;
    bool isFreedKindNeeded = false;
    for (const Item item : cast.those<content::ItemDef>()) {
        const bool canGo =
            all_[item].itemType == content::ItemType::Consumable ||
            (cast.hasBuyer && all_[item].sellPrice > 0 && !cast.storyItems.contains(item.slot));
        kept += canGo ? 0 : 1;
        isNeeded = isNeeded || cast.storyItems.contains(item.slot);
        isFreedKindNeeded = isFreedKindNeeded || (canGo && cast.storyItems.contains(item.slot));
    }
    const auto slots = static_cast<std::size_t>(rules_.player.inventorySlots);
    if (isNeeded && slots > 0 && kept + (isFreedKindNeeded ? 1 : 0) > slots) {
        model_.caveats.push_back(
            {{key_, "/player/inventory_slots"},
             "that the bag has room for what the story needs. It has " + countOf(slots, "slot") +
                 ", and the player may have to keep " + countOf(kept, "kind") + " of item."});
    }
}

} // namespace playbench::editor::story

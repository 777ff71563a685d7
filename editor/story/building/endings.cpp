#include "editor/story/building/world.h"
#include "runtime/base/wording.h"
#include "runtime/sim/waves/wave_table.h"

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
    if (needsKills_ && !canDealDamage(builder_.survey, builder_.mode)) {
        model_.caveats.push_back(
            {{key_, "/characters"},
             "that enemies can be killed, as the story needs. The player has no "
             "weapon in this mode, and no way to get one."});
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

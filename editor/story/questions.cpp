#include "editor/story/builder.h"

namespace playbench::editor::story {

void addQuestions(Builder& builder) {
    const content::Content& all = builder.all;
    Model& model = builder.model;
    for (const auto quest : all.all<content::QuestDef>()) {
        const RecordKey key = {"quests", all.idOf(quest)};
        model.facts[{key}] = {
            builder.question(Test::between(builder.questVariable(quest), active))};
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
            model.facts[{{"items", all.idOf(item)}}] = {
                builder.question(Test::between(builder.itemVariable(item), 1))};
        }
    }
    if (!all[builder.mode].winCondition.isEmpty) {
        model.win = builder.question(builder.test(all[builder.mode].winCondition));
        model.steps[model.win].site =
            builder.site({{"modes", all.idOf(builder.mode)}, "/win_condition"}, "");
    }
}

} // namespace playbench::editor::story

#pragma once

#include "editor/story/links.h"
#include "editor/story/model.h"

#include <set>

namespace playbench::editor::story {

/// What is known of the event that a script answers.
struct Occasion {
    content::Ref<content::EnemyDef> victim = {};
    /// Empty if it could be any.
    std::optional<content::Ref<content::EliteDef>> elite = content::Ref<content::EliteDef>();
    content::Ref<content::ItemDef> item = {};
    /// Whether the script belongs to the enemy, and not to the player.
    bool isVictims = false;
    /// Whether a condition has asked for gold, so that taking some is a price.
    bool checksGold = false;
    /// The variable that `trade` sets, or -1.
    int trading = -1;
    int depth = 0;
    bool isRepeated = false;
};

/// Turns scripts into steps. They are made backwards: each function takes the step that follows,
/// and returns its own first.
class Builder {
public:
    using Item = content::Ref<content::ItemDef>;
    using Quest = content::Ref<content::QuestDef>;

    Builder(const content::Content& content, content::Ref<content::ModeDef> played);

    int add(Step step);
    int site(Location place, std::string deed);
    int variable(int most = 1);
    int questVariable(Quest quest);
    int objectiveVariable(Quest quest, std::size_t objective);
    /// -1 for an item that the story does not depend on.
    int itemVariable(Item item);

    Test test(const content::Condition& condition, const Occasion& occasion = {});
    int when(Test test, int next, int site = -1);
    int change(int variable, int amount, bool adds, int next, int site = -1);
    /// Runs `body`, which takes the step to end at, only if the test holds.
    int block(Test test, const std::function<int(int)>& body, int next, int site = -1);
    /// Costs gold or a fight.
    int pay(int next);

    int actions(const script::Actions& list, const Occasion& occasion, int site, int next);
    int triggers(const std::vector<content::TriggerDef>& list, const RecordKey& owner,
                 script::TriggerEvent event, const Occasion& occasion, int next);
    int startQuest(Quest quest, int site, int next);
    int giveItem(Item item, int count, const Occasion& occasion, int site, int next);

    /// Leaves out a move that does nothing.
    void move(Test guard, int site, int body);
    /// Returns the step that tests it.
    int question(Test test);

    const content::Content& all;
    content::Ref<content::ModeDef> mode;
    Model model;
    /// The triggers that have been made into steps for what sets them off.
    std::set<const content::TriggerDef*> followed;

private:
    Test ask(script::Question question, const script::Mention& about, script::Subject subject,
             const Occasion& occasion);
    int named(const RecordKey& key, int most);
    int action(const script::Action& action, const Occasion& occasion, int site, int next);
    int progress(const script::Action& action, int count, int site, int next);

    std::map<RecordKey, int> variables_;
    std::map<std::pair<int, std::size_t>, int> objectives_;
    std::set<int> storyItems_;
};

/// The moves of an NPC who stands where `guard` holds.
void addNpc(Builder& builder, content::Ref<content::NpcDef> npc, const Test& guard,
            bool goldIsEndless);

void addUnplayedDialogue(Builder& builder, content::Ref<content::DialogueDef> dialogue);

/// The moves that only look: at quests, objectives, key items and the win condition.
void addQuestions(Builder& builder);

} // namespace playbench::editor::story

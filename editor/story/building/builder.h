#pragma once

#include "editor/story/building/cast.h"
#include "editor/story/model/model.h"

namespace playbench::editor::story {

/// Who `self` or `other` is in a script.
enum class Party : std::uint8_t {
    Nobody,
    Player,
    Victim,   ///< The occasion's enemy.
    Stranger, ///< Someone who is not the player.
    Anyone,
};

constexpr bool isUnidentified(Party party) {
    return party == Party::Stranger || party == Party::Anyone;
}

/// What is known of the event that a script answers.
struct Occasion {
    Party self = Party::Player;
    Party other = Party::Nobody;
    content::Ref<content::EnemyDef> enemy = {};
    content::Ref<content::EliteDef> elite = {};
    /// The item that was picked up. Empty if it could be any.
    std::optional<content::Ref<content::ItemDef>> item = content::Ref<content::ItemDef>();
    /// Whether a condition has asked for gold, so that taking some is a price.
    bool checksGold = false;
    /// Whether the player has waited for longer than any condition asks.
    bool hasWaited = false;
    /// The variable that `trade` sets, or -1.
    int trading = -1;

    Party partyOf(script::Subject subject) const;
};

/// What a model is made for, if not for the story check.
struct Scope {
    /// Empty for any of the mode's.
    content::Ref<content::CharacterDef> character = {};
    bool followsEveryItem = false;
};

/// Turns scripts into steps. They are made backwards: each function takes the step that follows,
/// and returns its own first.
class Builder {
public:
    using Item = content::Ref<content::ItemDef>;
    using Quest = content::Ref<content::QuestDef>;
    using Level = content::Ref<content::LevelDef>;
    using Synergy = content::Ref<content::SynergyDef>;
    /// Makes steps that end at the given one, and returns their first.
    using Body = std::function<int(int)>;

    Builder(const Survey& surveyed, content::Ref<content::ModeDef> played, const Scope& scope);

    int add(Step step);
    int site(Location place, std::string deed);
    int variable(int most = 1);
    /// Counts things on the ground.
    int dropVariable(Item item, int count, int most);
    int questVariable(Quest quest);
    int objectiveVariable(Quest quest, std::size_t objective);
    /// -1 for an item that the story does not depend on.
    int itemVariable(Item item);
    /// Counts work towards the limit on a model's size.
    void charge(std::size_t work) { work_ += static_cast<std::int64_t>(work); }
    std::int64_t work() const { return work_; }
    bool isFull() const;

    Test test(const content::Condition& condition, const Occasion& occasion = {});
    /// Whether the record's triggers and tags work for the player.
    Test works(const RecordKey& key);
    Test hasRoomFor(Item item);

    int when(Test test, int next, int site = -1);
    int change(int variable, int amount, bool adds, int next, int site = -1);
    /// Runs `body` only if the test holds.
    int block(Test test, const Body& body, int next, int site = -1);
    /// Takes a fight or time, or can happen only so often.
    int earn(int next);

    /// These may queue triggers, so they belong inside `queued` or `settled`.
    int actions(const script::Actions& list, const Occasion& occasion, int site, int next);
    int giveItem(Item item, int count, int site, int next);
    /// Queues the `pickup` triggers behind the item's own.
    int pickUp(Level level, Item item, int count, int site, int next);
    int startQuest(Quest quest, int site, int next);
    /// A trigger's condition, chance and actions.
    int trigger(const Script& script, const Test& guard, const Occasion& occasion, int next);
    /// One record's triggers on an event.
    int raiseOwn(const RecordKey& owner, script::TriggerEvent event, const Occasion& occasion,
                 int next);
    /// The triggers of the mode, the character, the level and what the player holds.
    int raise(Level level, script::TriggerEvent event, const Occasion& occasion, int next);
    /// Those of the level alone.
    int raiseIn(Level level, script::TriggerEvent event, const Occasion& occasion, int next);
    /// Whether the level has a trigger for picking up the item.
    bool listens(Level level, Item item) const;

    /// `body`, and then the triggers that it sets off, in the order that play runs them.
    int queued(const Body& body, int next);
    /// The same, and then the synergies, if an item that counts for one has come or gone.
    int settled(const Body& body, int next);
    int updateSynergies(int next);
    /// Whether `raise` and `raiseOwn` run a trigger on all occasions that play does.
    bool isFollowed(const Script& script) const;

    /// Leaves out a move that does nothing or cannot be made.
    void move(Test guard, int site, int body, Move::Kind kind = Move::Kind::Ordinary);
    /// Returns the step that tests it.
    int question(Test test, int site = -1);

    const Survey& survey;
    const content::Content& all;
    content::Ref<content::ModeDef> mode;
    std::vector<content::Ref<content::CharacterDef>> characters;
    Cast cast;
    Model model;
    /// The position in `characters` of the one that is played.
    int characterVariable = -1;
    /// Set once the player has been where enemies drop gold without end.
    int wealthVariable = -1;
    /// The variables that count the copies of an item which did not fit, and lie on the ground.
    std::vector<int> surpluses;
    /// The items whose triggers may run where the steps do not show it.
    std::vector<Item> untracedItems;

private:
    /// An event, a level or -1 for what goes with the player, and the one enemy or item that the
    /// triggers are about or -1.
    using Audience = std::tuple<script::TriggerEvent, int, int>;

    Test ask(script::Question question, const script::Mention& about, Party party,
             const Occasion& occasion);
    Test hasTag(const std::string& tag, Party party, const Occasion& occasion);
    Test needsAreMet(Synergy synergy);
    int named(const RecordKey& key, int most);
    int action(const script::Action& action, const Occasion& occasion, int site, int next);
    int countedAction(const script::Action& action, int count, const Occasion& occasion, int site,
                      int next);
    int gold(const script::Action& action, int net, const Occasion& occasion, int site, int next);
    int progress(const script::Action& action, int count, int site, int next);
    int giveCopy(Item item, int site, int next);
    int surplusVariable(Item item);
    void loseTrackOf(Item item);
    void indexTriggers();
    int raiseAmong(const std::vector<int>& levels, script::TriggerEvent event,
                   const Occasion& occasion, int next);
    /// Queues a record's `gain` triggers, and returns the step that asks for them to run.
    int queueGain(const RecordKey& owner, int next);
    bool hasGainTriggers(const RecordKey& owner) const;
    /// Makes the steps from `first` to `last`, and `entry`, end at `to` instead of `from`.
    void redirect(std::size_t first, std::size_t last, int& entry, int from, int to);

    std::map<RecordKey, int> variables_;
    std::map<int, int> surplusByItem_;
    std::set<int> untraced_;
    std::map<Audience, std::vector<const Script*>> audiences_;
    /// The synergies that depend only on what is followed, with the variables that say they hold.
    std::map<int, int> exactSynergies_;
    /// The triggers that wait, last first.
    std::vector<Body> queue_;
    bool isQueueTooLong_ = false;
    bool hasChangedTags_ = false;
    std::int64_t work_ = 0;
};

} // namespace playbench::editor::story

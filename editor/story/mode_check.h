#pragma once

#include "editor/story/model/links.h"
#include "editor/story/search/search.h"

#include <set>

namespace playbench::editor::story {

/// Whether something can happen in one mode. That it cannot is no fault if it can in another.
struct Outlook {
    enum class Kind : std::uint8_t {
        Unplayed, ///< In a dialogue that nobody speaks, it could be shown.
        Never,
        FallsShort,
        Open, ///< It depends on something that is reported as not proven.
        Unproven,
        Possible,
    };

    Kind kind = Kind::Possible;
    /// Without a code if there is nothing to report.
    Finding finding = {};
};

/// Asks one mode's model everything.
class ModeCheck {
public:
    ModeCheck(const content::Content& all, content::Ref<content::ModeDef> mode, const Model& model,
              const std::vector<QuestLinks>& links, Budget& budget);

    std::map<Location, Outlook> outlooks;
    std::vector<Finding> faults;
    /// For the quests that can be started but never completed. They are reported only if nothing
    /// else explains that.
    std::vector<Finding> hopelessQuests;

private:
    using Quest = content::Ref<content::QuestDef>;
    using Kind = Verdict::Kind;

    template <class Work>
    std::invoke_result_t<Work, Budget&> withShare(std::int64_t share, Work work) {
        const std::int64_t granted = std::min(share, budget_.left);
        Budget own = {granted, budget_.isCancelled};
        auto result = work(own);
        budget_.left -= granted - own.left;
        return result;
    }

    // mode_check.cpp
    enum class Slice : std::uint8_t { Nothing, Near, All };
    Verdict search(const Goal& goal, Slice slice, std::int64_t share);
    bool isUnplayed(const Goal& goal) const;
    Verdict ask(const Goal& goal);
    bool wasPassed(const std::vector<int>& steps) const;
    Verdict canPass(const std::vector<int>& steps);
    static Finding notProven(const Location& place, const std::string& claim,
                             const Verdict& verdict);
    Kind expect(const Verdict& verdict, const Location& place, const std::string& claim,
                const char* code, const std::string& message);
    void checkKeyItems();
    std::set<int> stepsStillOpen(const std::vector<int>& moves, const std::set<int>& closed);
    void checkSpeeches(const std::vector<std::pair<Location, std::vector<int>>>& speeches);
    Kind checkSpeech(const Location& place, const std::vector<int>& steps);
    Verdict findFault(const Goal& goal);
    void report(const Verdict& verdict, const Location& place, const std::string& claim,
                const char* code, const std::string& message);
    void checkConversations();

    // reward_check.cpp
    bool isOnce(const Location& place) const;
    bool mayBringProfit(const RecordKey& item);
    Verdict findProfit(const Location& place, const std::vector<int>& steps);
    void checkRewards();

    // quest_check.cpp
    DeadEnds findDeadEnds(int step, int stage, std::int64_t share);
    void reportDeadEnds(const DeadEnds& ends, const Location& place, const std::string& subject,
                        const std::string& verb);
    void checkWinning();
    void noteNeeded(const Test& test);
    void settleWithPrerequisites(Quest quest);
    void checkQuests();
    Kind checkQuest(Quest quest);
    Kind checkObjective(Quest quest, std::size_t index, Kind starts);
    void checkQuestEnds();

    // consequences.cpp
    bool isCause(const Location& place) const;
    void bridgeQuests(Model& model) const;
    void markPassed(const Model& bridged, const Model::Marks& marks);
    void markConsequences();

    const content::Content& all_;
    content::Ref<content::ModeDef> mode_;
    const Model& model_;
    const std::vector<QuestLinks>& links_;
    Budget& budget_;
    /// The most work for one question.
    std::int64_t share_;
    /// By step: whether a playthrough has passed it.
    std::vector<bool> passed_;
    /// Prerequisites first.
    std::vector<Quest> quests_;
    /// By slot: whether a quest can be completed.
    std::map<int, Kind> completes_;
    /// The quests whose dead ends another search has answered for.
    std::set<int> settled_;
    /// The records and kinds of fault for which it has been said that the budget is spent.
    std::set<std::pair<RecordKey, std::string>> givenUp_;
};

/// " The way there: talk to Maren; open a chest."
std::string describe(const std::vector<Beat>& path);

} // namespace playbench::editor::story

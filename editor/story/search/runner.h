#pragma once

#include "editor/story/model/model.h"

#include <atomic>
#include <unordered_map>

namespace playbench::editor::story {

/// A value for each of the model's variables.
using Values = std::vector<int>;
/// Variables with their values.
using Changes = std::vector<std::pair<int, int>>;

/// A doubt is the step at which a test went a way that it only may go, or this.
constexpr int sure = -1;

struct Goal {
    enum class Kind : std::uint8_t {
        Pass,       ///< One of the steps is passed.
        Trap,       ///< At one of the steps, there is no way out of the conversation.
        Repeat,     ///< One of the steps can be passed again and again for nothing.
        Profit,     ///< One of the steps is in a loop that gains more gold than it costs.
        Everything, ///< As many steps as can be are passed.
    };

    Kind kind = Kind::Pass;
    /// Sorted.
    std::vector<int> steps = {};
    /// For Repeat: paying gold counts as nothing.
    bool ignoresPrices = false;
};

/// Work that is counted, not timed, so that the same story always gets the same verdict.
struct Budget {
    std::int64_t left = 0;
    const std::atomic_bool* isCancelled = nullptr;

    bool isSpent() const { return left <= 0 || (isCancelled != nullptr && *isCancelled); }
};

/// Every way that one move can go from one state.
struct Run {
    struct Node {
        int step = 0;
        Changes changes = {};
        int doubt = sure;
        bool hasPassedGoal = false;
        bool hasPaid = false;
        int parent = -1;
        /// Whether the parent's test held.
        bool cameThrough = false;
    };
    struct Hit {
        int node = -1;
        int doubt = sure;
    };

    struct Edge {
        int from = 0;
        int to = 0;
        bool isSure = true;
        bool isOfGoal = false;
        bool pays = false;
        int gold = 0;
    };

    std::vector<Node> nodes;
    /// Kept only in a search for profit.
    std::vector<Edge> edges;
    /// The nodes at which the move is over.
    std::vector<int> ends;
    /// What it looked at. It goes the same ways wherever these are the same.
    Changes reads;
    /// Where the goal was met within the move.
    Hit hit;
    bool isCutShort = false;
    bool isOutOfBudget = false;
};

/// Runs moves on some of the variables. A test of any other may go either way.
class Runner {
public:
    Runner(const Model& model, Goal goal, std::vector<bool> tracked, Budget& budget);

    /// Valid until the same move is run again.
    const Run& run(int move, const Values& values);

    bool tracks(int variable) const { return tracked_[variable]; }
    bool isGoal(int step) const { return std::ranges::binary_search(goal_.steps, step); }
    const Goal& goal() const { return goal_; }
    /// Whether the game is sure to be won or lost.
    bool isOver(const Values& values) { return truthOfEnd(values) == Truth::Yes; }
    /// The same, unless a variable that is not tracked says otherwise.
    bool mayBeOver(const Values& values) { return truthOfEnd(values) != Truth::No; }
    /// With the goal Everything, the runner counts on each state to follow from the one before.
    /// Call this when one does not.
    void startOver();

    /// Called with each step that is sure to have been passed.
    std::function<void(int)> onPassed;

private:
    enum class Truth : std::uint8_t { No, Maybe, Yes };
    using Edge = Run::Edge;

    Truth truthOfEnd(const Values& values);
    int read(int variable, const Changes& changes);
    Truth evaluate(const Test& test, const Changes& changes);
    Truth evaluateAtLeast(const Test& test, const Changes& changes);
    Truth truthOf(int step, const Changes& changes);
    bool failsForGood(const Test& test) const;
    /// The first step from here on whose test has not failed for good.
    int skipFailed(int step);
    /// Goes on in place for as long as there is only one way.
    void runAhead(Run::Node& node);
    void set(Run::Node& node, int variable, int value) const;
    /// Returns whether the change is sure to be as in play.
    bool change(Run::Node& node, const Step& step);
    void expand(int at);
    void followChange(Run::Node node, Edge edge, int index);
    void follow(Run::Node node, Edge edge);
    void noteHit(int node, int doubt);
    void findTrap();
    void findRepeat();

    const Model& model_;
    Goal goal_;
    std::vector<bool> tracked_;
    Budget& budget_;
    std::unordered_map<int, Run> runs_;
    const Values* values_ = nullptr;
    Run* run_ = nullptr;
    bool isQuestion_ = false;
    std::vector<Edge> edges_;
    std::unordered_multimap<std::uint64_t, int> known_;
    /// With the goal Everything, by step: where to go on once its test has failed for good, and the
    /// last stretch that ran through it.
    std::vector<int> skips_;
    std::vector<int> stretchOf_;
    int stretch_ = 0;
};

/// Whether a search for the goal, on these variables, has no use for the block that ends at `step`.
bool isPassedBy(const Model& model, int step, const Goal& goal, const std::vector<bool>& tracked);

} // namespace playbench::editor::story

#pragma once

#include "editor/story/model.h"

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
        Everything, ///< No step is passed by.
    };

    Kind kind = Kind::Pass;
    /// Sorted.
    std::vector<int> steps = {};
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

    std::vector<Node> nodes;
    /// The nodes at which the move is over.
    std::vector<int> ends;
    /// What it looked at. It goes the same ways wherever these are the same.
    Changes reads;
    /// Where the goal was met within the move.
    Hit hit;
    bool isCutShort = false;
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
    /// Whether the win condition is sure to hold.
    bool wins(const Values& values);

    /// Called with each step that is sure to have been passed.
    std::function<void(int)> onPassed;

private:
    enum class Truth : std::uint8_t { No, Maybe, Yes };
    struct Edge {
        int from = 0;
        int to = 0;
        bool isSure = true;
        bool isOfGoal = false;
        bool pays = false;
    };

    int read(int variable, const Changes& changes);
    Truth evaluate(const Test& test, const Changes& changes);
    void expand(int at);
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
    std::vector<Edge> edges_;
    std::unordered_multimap<std::uint64_t, int> known_;
};

/// Whether a search for the goal, on these variables, has no use for the block that ends at `step`.
bool isPassedBy(const Model& model, int step, const Goal& goal, const std::vector<bool>& tracked);

} // namespace playbench::editor::story

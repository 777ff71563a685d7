#pragma once

#include "editor/story/model/finding.h"
#include "editor/story/model/graph.h"
#include "editor/story/search/runner.h"

namespace playbench::editor::story {

struct Verdict {
    enum class Kind : std::uint8_t { No, Yes, Doubt, OutOfBudget };

    Kind kind = Kind::No;
    /// For a doubt, what could not be worked out; otherwise where it happens.
    Location place = {};
    std::vector<Beat> path = {};
    /// The step at which the last move stopped.
    Location hitPlace = {};
};

constexpr bool isUndecided(Verdict::Kind kind) {
    return kind == Verdict::Kind::Doubt || kind == Verdict::Kind::OutOfBudget;
}

/// One move of a way, with what it changes of the variables that the search followed.
struct Leg {
    int move = 0;
    Changes changes;
};

struct DeadEnds {
    /// The moves after which the goal cannot be met any more, the nearest first, or else one doubt.
    std::vector<Verdict> list = {};
    /// Whether it is sure that the goal cannot be met at all.
    bool isImpossible = false;
    /// Whether it is sure that the goal can be met from every state in which the game goes on.
    bool isAlwaysPossible = false;
};

/// A breadth-first search of the states that matter to one goal.
///
/// In each state it tries only a stubborn set of moves: the goal's own, those that could change
/// what one in the set has looked at, and those that look at what one in the set changes. All
/// others could as well be made later, so their orders are not tried. That keeps every way to the
/// goal at its length, and some dead end if there is any.
class Search {
public:
    Search(const Model& model, Goal goal, std::vector<bool> tracked, Budget& budget,
           bool reduces = true);

    /// Whether the goal can be met.
    Verdict find();

    /// The shortest sure way to the goal, or else the shortest that may be one. Empty if none was
    /// found.
    std::vector<Leg> findWay();

    /// With `stage`, a quest's variable, only a dead end in which that quest can be active counts.
    DeadEnds findDeadEnds(int stage = -1);

    /// Whether gold can be gained in a loop.
    Verdict findProfit();

private:
    struct Edge {
        int from = -1;
        int to = 0;
        int move = 0;
        /// In the move's run.
        int node = 0;
        int doubt = sure;
        bool isOfGoal = false;
        bool pays = false;
    };
    struct State {
        const std::u32string* values = nullptr;
        /// The last edge of the shortest way here without a doubt, or -1.
        int sureEdge = -1;
        /// The same, doubts or not.
        int firstEdge = -1;
        /// Its number among the ends of flows.
        int vertex = 0;
        bool isOver = false;
        /// The game is over, but a conversation goes on.
        bool lingers = false;
        int hitMove = -1;
        Run::Hit hit = {};
    };

    /// An edge within a move, or into or out of one, in a search for profit.
    struct Flow {
        WeightedEdge edge;
        int state = 0;
        int move = 0;
        int node = 0;
        int doubt = sure;
        bool isOfGoal = false;
    };

    /// Returns whether it saw everything.
    bool explore(bool stopsAtHit);
    void load(int state);
    void expand(int state);
    /// The forced moves that have something to change in the loaded state.
    std::vector<int> pressingMoves();
    int stateAfter(int state, const Changes& changes);
    void addFlows(int state, int move, const Run& run, int doubt);
    Verdict findProfit(bool onlySure);
    std::vector<Verdict> culpritsOf(const std::vector<bool>& mayWin,
                                    const std::vector<bool>& getsStuck);
    int valueIn(int state, int variable) const;
    void addEdges(int state, int move, const Run& run, int doubt);
    void findSureWays();
    Graph graphOf(const std::function<bool(const Edge&)>& counts) const;
    Verdict findCycle();
    Verdict doubtAt(int step) const;
    Verdict verdictAt(int state, int move, int node);
    Beat beatOf(int state, int move, int node, Location& last);

    const Model& model_;
    Budget& budget_;
    Runner runner_;
    bool reduces_;
    std::vector<int> variables_;
    std::vector<int> seeds_;
    std::vector<int> forced_;
    /// By move: whether it can change a tracked variable.
    std::vector<bool> matters_;
    Values values_;
    std::unordered_map<std::u32string, int> index_;
    std::vector<State> states_;
    std::vector<Edge> edges_;
    std::vector<Flow> flows_;
    int vertices_ = 0;
    /// The state, from 1, in whose set each move was last, and that last took each variable's
    /// writers and readers.
    std::vector<int> inSetOf_;
    std::vector<std::array<int, 2>> takenBy_;
    bool isCutShort_ = false;
};

} // namespace playbench::editor::story

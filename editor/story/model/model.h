#pragma once

#include "editor/project/record.h"
#include "runtime/content/content.h"

#include <climits>
#include <functional>
#include <map>
#include <set>

namespace playbench::editor::story {

/// A mode's story as whole numbers and the moves that change them. Fighting, walking and the
/// player's purse are left out: whoever can reach an enemy can kill it.

struct Variable {
    /// The quest, item or flag ("flags") that it stands for; empty for any other.
    RecordKey key = {};
    int most = 1;
    /// Whether play can count beyond `most`.
    bool isCapped = false;
    /// Whether it counts things on the ground, of which more can do no harm.
    bool isSpare = false;
    bool onlyRises = true;
    bool changesOnArrival = false;
    /// Whether it says that a place has been reached.
    bool isPlace = false;
    std::vector<int> readers = {};
    std::vector<int> writers = {};
    /// The questions that read it.
    std::vector<int> askers = {};
};

/// A quest's variable.
constexpr int active = 1;
constexpr int complete = 2;

/// A condition, which holds, fails, or may do either.
struct Test {
    enum class Kind : std::uint8_t {
        And, ///< Always holds without parts.
        Or,
        Not,
        AtLeast, ///< `low` of the parts hold.
        Between,
        At,      ///< The player is at the place `low`, or can walk there once `variable` is set.
        Affords, ///< The player has enough gold. Only a search for gold loops takes that as given.
        Unknown,
    };

    Kind kind = Kind::And;
    int variable = -1;
    int low = 0;
    int high = 0;
    std::vector<Test> parts = {};

    static Test between(int variable, int low, int high = INT_MAX) {
        return {Kind::Between, variable, low, high};
    }
    static Test is(int variable, int value) { return between(variable, value, value); }
    static Test constant(bool holds) { return {holds ? Kind::And : Kind::Or}; }
    static Test unknown() { return {Kind::Unknown}; }
    /// These three leave out what is constant.
    static Test all(std::vector<Test> parts);
    static Test any(std::vector<Test> parts);
    static Test negated(Test test);

    bool isAlways() const { return kind == Kind::And && parts.empty(); }
    bool isNever() const { return kind == Kind::Or && parts.empty(); }
    /// Whether it never depends on something that only play decides.
    bool isExact() const;
    /// An exact test that holds only where this one is sure to be `wanted`.
    Test surely(bool wanted = true) const;
    std::size_t size() const;
};

/// What a step can lead to besides another step.
constexpr int done = -1;
/// Done, but still in a conversation, at a menu that is free to come back to and to leave.
constexpr int lingers = -2;
constexpr int blocked = -3;

/// If its test holds it makes its change, and goes on to any one of `next`.
struct Step {
    Test test = {};
    std::vector<int> next = {};
    int otherwise = blocked;
    int variable = -1;
    /// The variable's new value, or what is added to it.
    int amount = 0;
    bool adds = false;
    /// The steps from this one up to itself all end at `otherwise`, so a search that has no use for
    /// them can pass them by. -1 if that is not so.
    int blockStart = -1;
    /// It takes a fight or time, or can happen only so often, so what follows is earned.
    bool isEarned = false;
    /// What it adds to the player's gold.
    int gold = 0;
    /// Whether the gold that it takes has to be there.
    bool isPrice = false;
    /// It leads back to a trader's wares. A playthrough leaves by `otherwise` after one deal.
    bool isAnotherDeal = false;
    /// Whether a path names it.
    bool isBeat = false;
    int site = -1;
};

/// A place in the content, and what a player does there.
struct Site {
    Location place;
    std::string deed;
};

/// Something that happens in one go, such as a conversation or a kill.
struct Move {
    enum class Kind : std::uint8_t {
        Ordinary,
        Travel,
        /// A script that may run whether the player likes it or not. While it has something to
        /// change, no other move is sure to come first.
        Forced,
        Opening,
        Question, ///< It only looks.
        Unplayed, ///< A dialogue that nobody in the world speaks.
    };

    Kind kind = Kind::Ordinary;
    int entry = done;
    std::vector<int> steps = {};

    /// Whether the search only asks about it, and never plays on from it.
    bool onlyLooks() const { return kind == Kind::Question || kind == Kind::Unplayed; }
};

/// Something that the search takes for granted, though this mode gives reason to doubt it.
struct Caveat {
    Location place;
    std::string message;
};

struct Model {
    struct Quest {
        int stage = -1;
        std::vector<int> objectives = {};
        /// The step that asks whether it is complete.
        int completion = -1;
    };
    /// Each unit of a variable that counts what lies on the ground.
    struct Drop {
        content::Ref<content::ItemDef> item;
        int count = 1;
    };

    std::vector<Variable> variables;
    std::vector<Step> steps;
    std::vector<Site> sites;
    std::vector<Move> moves;
    std::vector<std::vector<int>> movesOfStep;
    int opening = -1;
    /// The variable that holds the player's place: one walled-in part of a level, or a floor.
    int position = -1;
    /// Whether every place that has been reached can always be walked to again.
    bool isOpenWorld = true;
    /// False if the mode is too large to be searched. Nothing else here can be used then.
    bool isWhole = true;
    bool hasPrices = false;
    /// The step that tests whether the game is won in any way, or -1.
    int win = -1;
    /// The step that tests whether the game is sure to be over, won or lost.
    int end = -1;
    std::vector<Caveat> caveats;

    /// By slot.
    std::map<int, Quest> quests;
    /// By variable: the keys of the placed things that it counts as used up, in that order.
    std::map<int, std::vector<std::uint64_t>> spends;
    std::map<int, Drop> drops;

    /// The steps that the checks ask about, by their place in the content.
    using Marks = std::map<Location, std::vector<int>>;
    /// Lines and choices in their order, by dialogue.
    std::map<std::string, std::vector<std::pair<Location, std::vector<int>>>> speeches;
    Marks emptyMenus;
    /// For a dialogue that may hold the player for good, its lines that jump.
    Marks loops;
    Marks rewards;
    /// For a line or choice, the flags that it needs to be clear and sets.
    std::map<Location, std::vector<int>> latches;
    /// The rewards in gold, and sales.
    Marks payments;
    /// By item, the places of the rewards that give it.
    std::map<RecordKey, std::set<Location>> gifts;
    /// The wares that may bring in more than they cost, and whether just selling them back does.
    std::map<RecordKey, bool> bargains;
    /// At a quest, that it has started; at its objectives, that they are met; at an item, that it
    /// is held.
    Marks facts;
    Marks firstProgress;

    /// Whether the test holds for good once it holds.
    bool isStable(const Test& test, bool wanted = true) const;
    void forEachVariable(const Test& test, const std::function<void(int)>& visit) const;
    /// Fills in the moves' steps, and the variables' readers and writers. Returns the work done.
    std::int64_t index();
};

} // namespace playbench::editor::story

#pragma once

#include "editor/project/record.h"
#include "runtime/content/content.h"

#include <climits>
#include <functional>
#include <map>

namespace playbench::editor::story {

/// A mode's story as whole numbers and the moves that change them. Fighting, walking and gold are
/// left out: whoever can reach an enemy can kill it.

struct Variable {
    /// The quest, item or flag ("flags") that it stands for; empty for any other.
    RecordKey key = {};
    int most = 1;
    /// Whether play can count beyond `most`.
    bool isCapped = false;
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

struct Test {
    enum class Kind : std::uint8_t {
        And, ///< Always holds without parts.
        Or,
        Not,
        Between,
        At, ///< The player is at the place `low`, or can walk there once `variable` is set.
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
    static Test of(Kind kind, std::vector<Test> parts) {
        return {.kind = kind, .parts = std::move(parts)};
    }
    static Test constant(bool holds) { return {holds ? Kind::And : Kind::Or}; }
    bool isAlways() const { return kind == Kind::And && parts.empty(); }
    bool isNever() const { return kind == Kind::Or && parts.empty(); }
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
    /// It costs gold or a fight, so what follows is earned.
    bool pays = false;
    /// Whether a path names it.
    bool isBeat = false;
    int site = -1;
};

/// A place in the content, and what a player does there.
struct Site {
    Location place;
    std::string deed;
};

/// Something that a player does in one go, such as a conversation or a kill.
struct Move {
    enum class Kind : std::uint8_t {
        Ordinary,
        Opening,
        Question, ///< It only looks.
        Unplayed, ///< A dialogue that nobody in the world speaks.
    };

    Kind kind = Kind::Ordinary;
    int entry = done;
    std::vector<int> steps = {};
};

struct Model {
    std::vector<Variable> variables;
    std::vector<Step> steps;
    std::vector<Site> sites;
    std::vector<Move> moves;
    std::vector<std::vector<int>> movesOfStep;
    int opening = -1;
    /// The variable that holds the player's place: one walled-in part of a level.
    int position = -1;
    /// Whether every place that has been reached can always be walked to again.
    bool isOpenWorld = true;
    /// The step that tests the win condition, or -1.
    int win = -1;

    /// The steps that the checks ask about, by their place in the content.
    using Marks = std::map<Location, std::vector<int>>;
    /// Lines and choices in their order, by dialogue.
    std::map<std::string, std::vector<std::pair<Location, std::vector<int>>>> speeches;
    Marks emptyMenus;
    /// For a dialogue that may hold the player for good, its lines that jump.
    Marks loops;
    Marks rewards;
    /// At a quest, that it has started; at its objectives, that they are met; at an item, that it
    /// is held.
    Marks facts;
    Marks firstProgress;

    /// Whether the test holds for good once it holds.
    bool isStable(const Test& test, bool wanted = true) const;
    void forEachVariable(const Test& test, const std::function<void(int)>& visit) const;
    /// Fills in the moves' steps, and the variables' readers and writers.
    void index();
};

Model buildModel(const content::Content& all, content::Ref<content::ModeDef> mode);

} // namespace playbench::editor::story

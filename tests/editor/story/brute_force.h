#pragma once

#include "editor/project/record.h"
#include "runtime/content/content.h"

#include <set>

namespace playbench::tests {

/// What can happen in a small story, found by playing every move in every state of the real
/// simulation. It knows nothing of the story check.
struct Playable {
    /// Lines and choices that show, quests that start, key items that are held and objectives that
    /// are met.
    std::set<editor::Location> reached;
    std::set<editor::Location> advancedObjectives;
    std::set<std::string> completedQuests;
    /// Those that can be active with no way left to complete them.
    std::set<std::string> stuckQuests;
    std::set<editor::Location> emptyMenus;
    std::set<editor::Location> endlessRewards;
    /// The dialogues that can hold the player for good.
    std::set<std::string> traps;
    bool canBeWon = false;
    bool hasDeadEnd = false;
};

/// In a level with the tag "barrier", a trigger area fills this column.
constexpr int barrierColumn = 11;

Playable playEverything(const content::ContentPtr& all);

} // namespace playbench::tests

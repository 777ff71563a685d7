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
    std::set<editor::Location> emptyMenus;
    std::set<editor::Location> endlessRewards;
    /// The dialogues that can hold the player for good.
    std::set<std::string> traps;
    bool canBeWon = false;
    bool hasDeadEnd = false;
};

Playable playEverything(const content::ContentPtr& all);

} // namespace playbench::tests

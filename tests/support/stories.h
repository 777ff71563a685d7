#pragma once

#include "tests/support/projects.h"

#include <map>

namespace playbench::tests {

/// A game with nothing but these records, by name. Its one level, "field", is open. Each dialogue
/// gets an NPC of its id, and each NPC stands in the level beside `entities`. The mode is "main".
Project storyOf(const std::map<std::string, Json>& records, std::vector<Json> entities = {});

/// The codes of the story check's findings, each with its place, a line each.
std::string findingsOf(const Project& project);

/// Chains of ten quests with a branch and a join, a giver with 40 lines for each quest, and kills
/// and key items as objectives. The last quest of every chain is needed to win.
Project largeStory(int quests);

} // namespace playbench::tests

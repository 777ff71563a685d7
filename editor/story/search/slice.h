#pragma once

#include "editor/story/search/runner.h"

namespace playbench::editor::story {

/// Which variables a search follows. Leaving out the others is what keeps quests that have nothing
/// to do with each other from multiplying its work.

std::vector<int> movesOf(const Model& model, const Goal& goal);

/// Those that the goal's own moves test. What cannot happen with the rest unknown cannot happen.
std::vector<bool> nearVariables(const Model& model, const Goal& goal, Budget& budget);

/// All that the goal and the end of the game depend on, however indirectly. A search on them is
/// exact, unless the budget was spent here.
std::vector<bool> allVariables(const Model& model, const Goal& goal, Budget& budget);

/// The same without the other quests, and what only they depend on. `stage` is one quest's
/// variable. What is sure with the rest unknown is sure.
std::vector<bool> variablesOfQuest(const Model& model, const Goal& goal, int stage, Budget& budget);

} // namespace playbench::editor::story

#pragma once

#include "editor/story/search/runner.h"

namespace playbench::editor::story {

/// By step: whether some seeded random playthrough was sure to pass it. That settles most lines
/// and quests at once, and leaves only the rest to be searched for.
std::vector<bool> passedInPlaythroughs(const Model& model, Budget& budget);

} // namespace playbench::editor::story

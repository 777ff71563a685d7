#pragma once

#include "runtime/base/result.h"
#include "runtime/content/content.h"
#include "runtime/sim/api/setup.h"

#include <map>

namespace playbench::sim {

/// What has happened by some point of a story. Records go by their slots.
struct StoryProgress {
    /// The quests that have been started, with the progress of each objective.
    std::map<int, std::vector<int>> quests;
    std::vector<std::string> flags;
    /// How many more of each item the player has than at the start, or how many fewer.
    std::map<int, int> items;
    /// The keys of the chests, pickups, gates, areas and placed enemies that are used up, sorted.
    std::vector<std::uint64_t> spent;
};

/// The saved game of a run that starts with `setup` and then makes that progress, at full health.
/// The set-up must name a character.
Result<SavedGame> savedGameAfter(const content::ContentPtr& content, const RunSetup& setup,
                                 const StoryProgress& story);

} // namespace playbench::sim

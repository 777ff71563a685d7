#pragma once

#include "runtime/content/content.h"

#include <map>

namespace playbench::editor::story {

/// What has happened by some point of a story. Records go by their slots.
struct StorySoFar {
    /// The quests that have been started, with the progress of each objective.
    std::map<int, std::vector<int>> quests;
    std::vector<std::string> flags;
    /// How many more of each item the player has than at the start, or how many fewer.
    std::map<int, int> items;
    /// The keys of the chests, pickups, gates, areas and placed enemies that are used up, sorted.
    std::vector<std::uint64_t> spent;
};

/// Follows a shortest way to a quest, up to where it is about to start. If it starts on arriving
/// somewhere, or with the deed that completes a prerequisite, that is included. Empty if nothing
/// has to happen first, or if no way was found.
std::optional<StorySoFar> storyBefore(const content::Content& all,
                                      content::Ref<content::ModeDef> mode,
                                      content::Ref<content::CharacterDef> character,
                                      content::Ref<content::QuestDef> quest);

} // namespace playbench::editor::story

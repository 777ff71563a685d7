#pragma once

#include "editor/story/model/scripts.h"

namespace playbench::editor::story {

/// Where in the content something is done to a quest.
struct QuestLinks {
    std::vector<Link> starters;
    /// By objective.
    std::vector<std::vector<Link>> advancers;
    /// What has a condition that asks for the quest to be complete.
    std::vector<Link> unlocked;
};

/// By the quests' slots.
std::vector<QuestLinks> linksOfQuests(const content::Content& all);

/// Calls `visit` with each entity of a level and its pointer.
void forEachPlaced(const content::LevelDef& level,
                   const std::function<void(const content::EntityDef&, const std::string&)>& visit);

} // namespace playbench::editor::story

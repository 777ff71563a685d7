#pragma once

#include "editor/project/record.h"
#include "runtime/base/maths.h"
#include "runtime/content/content.h"

#include <functional>

namespace playbench::editor::story {

/// Where in the content something is done to a quest.
struct Link {
    Location place;
    /// "Maren: “Go east.”" or "Forest: kill".
    std::string label;
    /// Where it is in the world, if it has a place there.
    std::string level = {};
    std::optional<Vec2> spot = {};
};

struct QuestLinks {
    std::vector<Link> starters;
    /// By objective.
    std::vector<std::vector<Link>> advancers;
    /// What has a condition that asks for the quest to be complete.
    std::vector<Link> unlocked;
};

/// By the quests' slots.
std::vector<QuestLinks> linksOfQuests(const content::Content& all);

/// One condition and action, and where it is written.
struct Script {
    const content::Condition& condition;
    const script::Actions& action;
    Link link;
    /// Null unless it is a trigger's.
    const content::TriggerDef* trigger = nullptr;
};

void forEachScript(const content::Content& all, const std::function<void(const Script&)>& visit);

/// Calls `visit` with each entity of a level and its pointer.
void forEachPlaced(const content::LevelDef& level,
                   const std::function<void(const content::EntityDef&, const std::string&)>& visit);

/// The start of a long text, in quotation marks.
std::string excerpt(const std::string& text);

} // namespace playbench::editor::story

#pragma once

#include "runtime/sim/core/state/world.h"

/// Flags and quests, which all players share.
namespace playbench::sim {

void setFlag(World& world, const std::string& name, bool value);

/// Does nothing while the quest is active, complete or short of a prerequisite.
void startQuest(World& world, Ref<content::QuestDef> quest);

/// Only an active quest gains progress. It completes and pays when every objective is met.
void progressQuest(World& world, Ref<content::QuestDef> quest, const std::string& objective,
                   int count);

/// The progress of the objective at a position in the quest's list, up to its target.
int progressOf(const World& world, const QuestState& state, std::size_t objective);

/// For tools: without progress, prerequisites or pay.
void setQuestStage(World& world, Ref<content::QuestDef> quest, QuestStage stage);

/// Completes and pays every quest that leads to this one.
void meetPrerequisites(World& world, Ref<content::QuestDef> quest);

/// Completes the active quests whose objectives an edit or a saved game has left met.
void completeMetQuests(World& world);

} // namespace playbench::sim

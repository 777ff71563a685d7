#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// The nearest NPC within the body's reach who has something to offer, or null.
const PlacedEntity* npcInReach(const World& world, Row body);

Status interact(World& world, int player);

/// Opens a dialogue at the first line from `line` on that can be shown. The NPC may be empty.
void startDialogue(World& world, int player, Ref<content::DialogueDef> dialogue,
                   Ref<content::NpcDef> npc, int line = 0);

/// Queues the actions of a choice of the player's open dialogue; -1 only goes on. Returns the line
/// that comes next, which is to be shown once those actions have run.
int takeAnswer(World& world, int player, int choice);

/// Moves the player's open dialogue to the first line from `line` on that can be shown, and queues
/// that line's actions. If there is none, the dialogue closes.
void showLine(World& world, int player, int line);

void tradeAfterConversation(World& world, Row body);

/// Finds the open dialogues' lines again after an edit, and lists the choices that hold.
void refreshConversations(World& world);

} // namespace playbench::sim

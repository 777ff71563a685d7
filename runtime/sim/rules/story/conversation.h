#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// The position that stands for the end of a dialogue.
constexpr int endOfDialogue = -1;

/// Where a dialogue goes after a line that was shown, by one of its choices or, with -1, by none.
/// That line may yet be skipped.
int lineAfter(const content::DialogueDef& dialogue, int line, int choice);

inline bool trades(const content::NpcDef& npc) {
    return npc.buys || !npc.wares.empty();
}

inline bool isInteractive(const content::NpcDef& npc) {
    return npc.dialogue || npc.quest || trades(npc);
}

/// The nearest NPC within the body's reach who has something to offer, or null.
const PlacedEntity* npcInReach(const World& world, Row body);

Status interact(World& world, int player);

/// Opens a dialogue at the first line from `line` on that can be shown. The NPC may be empty.
void startDialogue(World& world, int player, Ref<content::DialogueDef> dialogue,
                   Ref<content::NpcDef> npc, int line = 0);

/// Takes a choice of the player's open dialogue, or with -1 goes on.
void answer(World& world, int player, int choice);

void tradeAfterConversation(World& world, Row body);

/// Finds the open dialogues' lines again after an edit, and lists the choices that hold.
void refreshConversations(World& world);

} // namespace playbench::sim

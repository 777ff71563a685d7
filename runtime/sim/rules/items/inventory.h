#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// The bag, equipment, and trade with NPCs.

/// Adds as many as fit, and returns how many did. What was held before raises no `gain`.
int addToInventory(World& world, Row body, Ref<content::ItemDef> item, int count,
                   bool wasHeld = false);

/// What does not fit drops at a player's feet.
void giveItem(World& world, Row body, Ref<content::ItemDef> item, int count);

/// Takes off what it displaces. Does nothing unless the item is equipment that is held.
void equip(World& world, Row body, Ref<content::ItemDef> item);

Status openInventory(World& world, int player);

/// Lists again what the open inventories and trades offer.
void refreshInventories(World& world);

/// Carries out an available option of an inventory or a trade.
void handleItem(World& world, Row body, Option option);

} // namespace playbench::sim

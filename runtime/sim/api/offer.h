#pragma once

#include "runtime/sim/api/source.h"

#include <string>
#include <vector>

namespace playbench::sim {

enum class OfferKind : std::uint8_t {
    Character,
    LevelUp,
    Pick,
    Treasure,
    Loadout,
    Evolution,
    Shop,
    Camp,
    Dialogue,
    Inventory,
    Trade
};

enum class OptionKind : std::uint8_t { Take, Reroll, Leave, Answer, Use, Equip, Unequip, Sell };

struct Option {
    Source source = {};
    /// The level that choosing it gives.
    int level = 1;
    OptionKind kind = OptionKind::Take;
    int price = 0;
    bool isSold = false;
    /// Whether it can be chosen now.
    bool isAvailable = true;
    /// For an answer: its position among the line's choices, or -1 to go on.
    int choice = -1;
    /// The copies that a treasure gives.
    int count = 1;

    PLAYBENCH_STATE(source, level, kind, price, isSold, isAvailable, choice, count)
};

/// A decision that play waits for. A player answers the first of theirs.
struct Offer {
    OfferKind kind = OfferKind::Character;
    int player = 0;
    std::vector<Option> options = {};
    Ref<content::EvolutionDef> recipe = {};
    Ref<content::ShopDef> shop = {};
    int rerolls = 0;
    Ref<content::NpcDef> npc = {};
    Ref<content::DialogueDef> dialogue = {};
    /// The position of the line that is shown, and its id, by which it is found after an edit.
    int line = 0;
    std::string lineId = {};
    /// Whether the NPC's wares open after the conversation.
    bool leadsToTrade = false;
    /// Counts from 1 in a run. An offer that stays open gets a new one after each choice and edit.
    std::uint32_t serial = 0;

    PLAYBENCH_STATE(kind, player, options, recipe, shop, rerolls, npc, dialogue, line, lineId,
                    leadsToTrade, serial)
};

/// Whether the options are what is in the player's bag, and in a trade the NPC's wares as well.
inline bool listsTheBag(OfferKind kind) {
    return kind == OfferKind::Inventory || kind == OfferKind::Trade;
}

/// Whether the player can choose again and again, until they leave.
inline bool staysOpen(OfferKind kind) {
    return kind == OfferKind::Shop || kind == OfferKind::Camp || listsTheBag(kind);
}

} // namespace playbench::sim

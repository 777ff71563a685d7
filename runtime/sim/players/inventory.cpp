#include "runtime/sim/players/inventory.h"

#include "runtime/base/local_memory.h"
#include "runtime/sim/actors/holdings.h"
#include "runtime/sim/actors/stats.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/players/growth.h"
#include "runtime/sim/players/offers.h"
#include "runtime/sim/players/pickups.h"
#include "runtime/sim/scripts/triggers.h"
#include "runtime/sim/scripts/world_context.h"

namespace playbench::sim {

namespace {

using Item = Ref<content::ItemDef>;

void setWorn(World& world, Row body, Item item, bool isWorn) {
    findHolding(world, body, {SourceKind::Item, item.slot})->isWorn = isWorn;
    if (const auto weapon = world[item].weapon) {
        const Source form = presentFormOf(world, body, *weapon);
        isWorn ? gain(world, body, form) : lose(world, body, form, 1);
    }
    refreshStats(world, body, HealthChange::KeepAmount);
}

Option bagOption(const World& world, Row body, const Holding& held) {
    const content::ItemDef& item = world[Item{held.source.slot}];
    Option option{.source = held.source,
                  .level = held.level,
                  .kind = OptionKind::Use,
                  .isAvailable = item.itemType == content::ItemType::Consumable};
    if (isEquipment(item)) {
        option.kind = held.isWorn ? OptionKind::Unequip : OptionKind::Equip;
        option.isAvailable = !held.isWorn || held.level > 1 || hasFreeSlot(world, body);
    }
    return option;
}

void listWares(const World& world, Offer& offer, Row body) {
    for (const Item item : world[offer.npc].wares) {
        const Source source{SourceKind::Item, item.slot};
        if (world[item].condition(
                WorldContext(world, {body, nobody, 0, levelOf(world, body, source)}))) {
            const int price = wholePart(world[item].price);
            offer.options.push_back({.source = source,
                                     .price = price,
                                     .isAvailable = price <= world.players[offer.player].gold &&
                                                    canGain(world, body, source)});
        }
    }
}

} // namespace

int stow(World& world, Row body, Item item, int count) {
    const Source source{SourceKind::Item, item.slot};
    const int before = levelOf(world, body, source);
    gain(world, body, source, count);
    const int stowed = levelOf(world, body, source) - before;
    if (stowed > 0) {
        emitEvent(world, EventKind::ItemGain, body, stowed).item = item;
    }
    return stowed;
}

void giveItem(World& world, Row body, Item item, int count) {
    const int rest = world.actors.isAlive(body) ? count - stow(world, body, item, count) : 0;
    if (rest > 0 && world.rules().player.inventorySlots > 0 && playerOf(world, body) != nullptr) {
        emitEvent(world, EventKind::ItemDrop, body, rest).item = item;
        drop(world, {.kind = PickupKind::Item,
                     .position = world.actors.position(body),
                     .amount = static_cast<double>(rest),
                     .item = item});
    }
}

void equip(World& world, Row body, Item item) {
    if (!isEquipment(world[item]) || levelOf(world, body, {SourceKind::Item, item.slot}) == 0) {
        return;
    }
    LocalMemory memory;
    std::pmr::vector<Item> displaced(&memory);
    for (const Holding& held : findKit(world, body)->holdings) {
        if (held.isWorn &&
            displaces(world[item].itemType, world[Item{held.source.slot}].itemType)) {
            displaced.push_back({held.source.slot});
        }
    }
    for (const Item former : displaced) {
        setWorn(world, body, former, false);
    }
    setWorn(world, body, item, true);
    // A spare copy of the new one keeps its slot, so the old ones may have none.
    for (const Item former : displaced) {
        if (const int slots = world.rules().player.inventorySlots;
            slots > 0 && slotsInUse(world, body) > slots) {
            lose(world, body, {SourceKind::Item, former.slot}, 1);
            giveItem(world, body, former, 1);
        }
    }
}

bool displaces(content::ItemType one, content::ItemType other) {
    const auto isInHand = [](content::ItemType type) {
        return type >= content::ItemType::Weapon && type <= content::ItemType::TwoHanded;
    };
    return one == other || (isInHand(one) && isInHand(other) &&
                            std::max(one, other) == content::ItemType::TwoHanded);
}

Status openInventory(World& world, int player) {
    if (world.rules().player.inventorySlots == 0) {
        return Error{"This mode has no inventory."};
    }
    Status free = refuseUnlessFree(world, player);
    if (free) {
        world.offers.push_back({OfferKind::Inventory, player});
    }
    return free;
}

void refreshInventories(World& world) {
    for (Offer& offer : world.offers) {
        if (offer.kind < OfferKind::Inventory) {
            continue;
        }
        const Row body = rowOf(world, world.players[offer.player].body);
        offer.options.clear();
        if (offer.npc) {
            listWares(world, offer, body);
        }
        for (const Holding& held : findKit(world, body)->holdings) {
            if (held.source.kind != SourceKind::Item) {
                continue;
            }
            const int spare = held.level - (held.isWorn ? 1 : 0);
            if (!offer.npc) {
                offer.options.push_back(bagOption(world, body, held));
            } else if (const int price = world[Item{held.source.slot}].sellPrice;
                       world[offer.npc].buys && price > 0 && spare > 0) {
                offer.options.push_back({held.source, spare, OptionKind::Sell, price});
            }
        }
        offer.options.push_back({.kind = OptionKind::Leave});
    }
}

void handleItem(World& world, Row body, Option option) {
    const Item item{option.source.slot};
    switch (option.kind) {
    case OptionKind::Use:
        lose(world, body, option.source, 1);
        heal(world, body, world[item].heal);
        queueActions(world, world[item].action, {body});
        break;
    case OptionKind::Equip:
        equip(world, body, item);
        break;
    case OptionKind::Unequip:
        setWorn(world, body, item, false);
        break;
    case OptionKind::Sell:
        lose(world, body, option.source, 1);
        giveGold(world, body, option.price);
        emitEvent(world, EventKind::Purchase, body, -option.price);
        break;
    default:
        giveGold(world, body, -option.price);
        gain(world, body, option.source);
        emitEvent(world, EventKind::Purchase, body, option.price);
    }
}

} // namespace playbench::sim

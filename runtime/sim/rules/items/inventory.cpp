#include "runtime/sim/rules/items/inventory.h"

#include "runtime/base/local_memory.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/combat/rewards/drops.h"
#include "runtime/sim/combat/rewards/growth.h"
#include "runtime/sim/core/granted_weapons.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/core/world_context.h"

namespace playbench::sim {

namespace {

using Item = Ref<content::ItemDef>;

void takeOff(World& world, Row body, Item item) {
    findHolding(world, body, {SourceKind::Item, item.slot})->isWorn = false;
    takeBackWeapon(world, body, item, world[item], 1);
}

void followEquipment(World& world, Row body) {
    grantWithheld(world, body);
    refreshStats(world, body, HealthChange::KeepAmount);
    world.scratch.holdingsChanged = true;
}

void dropAtFeet(World& world, Row body, Item item, int count, bool wasHeld) {
    emitEvent(world, EventKind::ItemDrop, body, count).item = item;
    drop(world, {.kind = PickupKind::Item,
                 .position = world.actors.position(body),
                 .amount = static_cast<double>(count),
                 .item = item,
                 .wasHeld = wasHeld});
}

/// Unlike one that is sold or taken, a consumable that is used leaves its weapon.
void consume(World& world, Row body, Item item) {
    const Source source{SourceKind::Item, item.slot};
    Holding& held = *findHolding(world, body, source);
    held.withheld = std::min(held.withheld, held.level - 1);
    removeLevels(world, body, source, 1);
    heal(world, body, world[item].heal);
    queueActions(world, world[item].action, {.self = body, .happensOnce = true});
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

int addToInventory(World& world, Row body, Item item, int count, bool wasHeld) {
    const Source source{SourceKind::Item, item.slot};
    const int before = levelOf(world, body, source);
    wasHeld ? gainQuietly(world, body, source, count) : gain(world, body, source, count);
    const int stowed = levelOf(world, body, source) - before;
    if (stowed > 0) {
        emitEvent(world, EventKind::ItemGain, body, stowed).item = item;
    }
    return stowed;
}

void giveItem(World& world, Row body, Item item, int count) {
    const int rest =
        count - (world.actors.isAlive(body) ? addToInventory(world, body, item, count) : 0);
    if (rest > 0 && playerOf(world, body) != nullptr) {
        dropAtFeet(world, body, item, rest, false);
    }
}

void equip(World& world, Row body, Item item) {
    const Source source{SourceKind::Item, item.slot};
    if (const Holding* held = findHolding(world, body, source);
        held == nullptr || held->isWorn || !isEquipment(world[item])) {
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
        takeOff(world, body, former);
    }
    findHolding(world, body, source)->isWorn = true;
    grantWeapon(world, body, item, 1);
    followEquipment(world, body);
    // A spare copy of the new one keeps its slot, so the old ones may have none.
    for (const Item former : displaced) {
        const Source old{SourceKind::Item, former.slot};
        if (const int slots = world.rules().player.inventorySlots;
            slots > 0 && slotsInUse(world, body) > slots && levelOf(world, body, old) == 1) {
            lose(world, body, old, 1);
            dropAtFeet(world, body, former, 1, true);
        }
    }
}

Status openInventory(World& world, int player) {
    if (world.rules().player.inventorySlots == 0) {
        return Error{"This mode has no inventory."};
    }
    Status free = checkCanAct(world, player);
    if (free) {
        world.offers.push_back({OfferKind::Inventory, player});
    }
    return free;
}

void refreshInventories(World& world) {
    for (Offer& offer : world.offers) {
        if (!listsTheBag(offer.kind)) {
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
        consume(world, body, item);
        break;
    case OptionKind::Equip:
        equip(world, body, item);
        break;
    case OptionKind::Unequip:
        takeOff(world, body, item);
        followEquipment(world, body);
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

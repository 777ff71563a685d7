#include "runtime/bots/outfitting.h"

#include "runtime/bots/choices.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/rules/items/inventory.h"

namespace playbench::bots {

namespace {

using Item = content::Ref<content::ItemDef>;

/// The price of the dearest item of a type that is worn, or that is held at all; -1 for none.
double bestPrice(const sim::World& world, sim::Row body, content::ItemType type, bool onlyWorn) {
    double best = -1;
    for (const sim::Holding& held : sim::findKit(world, body)->holdings) {
        if (held.source.kind == sim::SourceKind::Item && (held.isWorn || !onlyWorn) &&
            world[Item{held.source.slot}].itemType == type) {
            best = std::max(best, world[Item{held.source.slot}].price);
        }
    }
    return best;
}

bool helpsNow(const sim::World& world, sim::Row body, const content::ItemDef& item) {
    if (sim::isEquipment(item)) {
        return item.price > bestPrice(world, body, item.itemType, true);
    }
    return item.itemType == content::ItemType::Consumable && item.heal > 0 &&
           world.actors.health[body] < 0.4 * world.actors.maxHealth[body];
}

bool isWorthBuying(const sim::World& world, sim::Row body, sim::Source source) {
    constexpr int remedies = 3;
    const content::ItemDef& item = world[Item{source.slot}];
    if (sim::isEquipment(item)) {
        return item.price > bestPrice(world, body, item.itemType, false);
    }
    return sim::levelOf(world, body, source) < (item.heal > 0 ? remedies : 1);
}

} // namespace

bool wantsInventory(const sim::World& world, sim::Row body) {
    return world.rules().player.inventorySlots > 0 &&
           std::ranges::any_of(sim::findKit(world, body)->holdings, [&](const sim::Holding& held) {
               return held.source.kind == sim::SourceKind::Item &&
                      helpsNow(world, body, world[Item{held.source.slot}]);
           });
}

int outfit(const sim::World& world, const sim::Offer& offer) {
    const sim::Row body = sim::rowOf(world, world.players[offer.player].body);
    const auto isWanted = [&](const sim::Option& option) {
        if (!option.isAvailable || option.kind == sim::OptionKind::Sell) {
            return false;
        }
        return offer.npc ? isWorthBuying(world, body, option.source)
                         : helpsNow(world, body, world[Item{option.source.slot}]);
    };
    // The last option is to leave.
    return static_cast<int>(std::find_if(offer.options.begin(), offer.options.end() - 1, isWanted) -
                            offer.options.begin());
}

int shopInCamp(const sim::World& world, const sim::Offer& offer, const Skill& skill,
               RandomStream& random) {
    const auto& holdings =
        sim::findKit(world, sim::rowOf(world, world.players[offer.player].body))->holdings;
    const auto wish = [&](const sim::Option& option) {
        if (!option.isAvailable || option.kind == sim::OptionKind::Leave) {
            return 0.0;
        }
        if (option.source.kind != sim::SourceKind::Item) {
            return 1.0;
        }
        const content::ItemDef& item = world[Item{option.source.slot}];
        const auto isInTheWay = [&](const sim::Holding& held) {
            return held.isWorn &&
                   sim::displaces(item.itemType, world[Item{held.source.slot}].itemType);
        };
        // A weapon comes first, or the bank may not reach to one.
        return std::ranges::any_of(holdings, isInTheWay) ? 0 : (item.weapon ? 100.0 : 1.0);
    };
    const int picked = random.weighted(offer.options, [&](const sim::Option& option) {
        const double own = wish(option);
        return own > 0 ? own * preferenceFor(world, option.source, skill) : 0;
    });
    return picked >= 0 ? picked : static_cast<int>(offer.options.size()) - 1;
}

} // namespace playbench::bots

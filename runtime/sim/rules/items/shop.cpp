#include "runtime/sim/rules/items/shop.h"

#include "runtime/base/local_memory.h"
#include "runtime/sim/api/shop_odds.h"
#include "runtime/sim/combat/rewards/growth.h"
#include "runtime/sim/core/granted_weapons.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/core/world_context.h"

#include <algorithm>

namespace playbench::sim {
namespace {

bool isOfUse(const World& world, Row body, Ref<content::ItemDef> item) {
    const Source source{SourceKind::Item, item.slot};
    const content::ItemDef& def = world[item];
    return canGain(world, body, source) && !wastesItsWeapon(world, body, source) &&
           (!def.weapon || canGain(world, body, presentFormOf(world, body, *def.weapon))) &&
           def.condition(WorldContext(world, {body, nobody, 0, levelOf(world, body, source)}));
}

void restock(World& world, Offer& offer) {
    const content::ShopDef& shop = world[offer.shop];
    const Row body = rowOf(world, world.players[offer.player].body);
    LocalMemory memory;
    Shelves shelves = shelvesOf(*world.content, shop, &memory);
    for (auto& shelf : shelves) {
        std::erase_if(shelf, [&](auto item) { return !isOfUse(world, body, item); });
    }
    const auto shares = tierShares(shop, world.wave.number, WorldContext(world, {body}), &memory);
    world.scratch.spareOptions.lend(offer.options);
    offer.options.clear();
    for (const auto item : rollStock(std::move(shelves), shares, shop.offers, world.random.shop)) {
        offer.options.push_back({.source = {SourceKind::Item, item.slot}});
    }
    offer.options.push_back({.kind = OptionKind::Reroll});
    offer.options.push_back({.kind = OptionKind::Leave});
}

void refreshOption(const World& world, const Offer& offer, Option& option) {
    const content::ShopDef& shop = world[offer.shop];
    const Player& player = world.players[offer.player];
    ScriptArguments arguments{.self = rowOf(world, player.body), .rerolls = offer.rerolls};
    if (option.kind == OptionKind::Reroll) {
        option.price = priceOf(shop.rerollCost, WorldContext(world, arguments));
        option.isAvailable = option.price <= player.gold;
    } else if (option.kind == OptionKind::Take) {
        const Ref<content::ItemDef> item{option.source.slot};
        arguments.base = world[item].price;
        option.price = priceOf(shop.price, WorldContext(world, arguments));
        option.isAvailable =
            !option.isSold && option.price <= player.gold && isOfUse(world, arguments.self, item);
    }
}

} // namespace

void openShop(World& world, Ref<content::ShopDef> shop) {
    for (int player = 0; player < std::ssize(world.players); ++player) {
        if (livingBody(world, world.players[player]) != nobody) {
            world.offers.push_back({.kind = OfferKind::Shop, .player = player, .shop = shop});
            restock(world, world.offers.back());
        }
    }
}

void refreshShops(World& world) {
    for (Offer& offer : world.offers) {
        if (offer.kind == OfferKind::Shop) {
            for (Option& option : offer.options) {
                refreshOption(world, offer, option);
            }
        }
    }
}

void buy(World& world, Offer& shop, int option) {
    const Row body = rowOf(world, world.players[shop.player].body);
    Option& bought = shop.options[option];
    giveGold(world, body, -bought.price);
    emitEvent(world, EventKind::Purchase, body, bought.price);
    if (bought.kind == OptionKind::Reroll) {
        ++shop.rerolls;
        restock(world, shop);
    } else {
        bought.isSold = true;
        gain(world, body, bought.source);
    }
}

} // namespace playbench::sim

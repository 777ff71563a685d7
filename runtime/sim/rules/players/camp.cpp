#include "runtime/sim/rules/players/camp.h"

#include "runtime/sim/core/holdings.h"
#include "runtime/sim/core/triggers.h"
#include "runtime/sim/rules/items/inventory.h"
#include "runtime/sim/rules/players/profiles.h"
#include "runtime/sim/rules/waves/waves.h"

#include <algorithm>

namespace playbench::sim {

namespace {

/// Each player gets ready before the next one starts to.
void offerNext(World& world, Offer offer) {
    const auto later = std::ranges::find_if(
        world.offers, [&](const Offer& one) { return one.player >= offer.player; });
    world.offers.insert(later, std::move(offer));
}

void listGear(World& world, Offer& offer, Row body) {
    std::vector<Ref<content::ItemDef>> items = world.rules().profile.armory;
    for (const ProfileEntry& kept : keptOf(world, body)) {
        if (const Ref<content::ItemDef> item{kept.source.slot};
            kept.source.kind == SourceKind::Item && std::ranges::count(items, item) == 0) {
            items.push_back(item);
        }
    }
    for (const auto item : items) {
        const Source source{SourceKind::Item, item.slot};
        const int price = wholePart(world[item].price);
        if (!isEquipment(world[item])) {
            continue;
        }
        if (const Holding* held = findHolding(world, body, source)) {
            offer.options.push_back(
                {.source = source, .kind = held->isWorn ? OptionKind::Unequip : OptionKind::Equip});
        } else {
            offer.options.push_back(
                {.source = source,
                 .price = price,
                 .isAvailable = price <= world.players[offer.player].profile.bank &&
                                canGain(world, body, source)});
        }
    }
}

void listSkills(const World& world, Offer& offer, Row body) {
    for (const auto skill : world.content->poolOf(world.rules().profile.skills)) {
        Option option{{SourceKind::Skill, skill.slot}};
        option.isSold = !canGain(world, body, option.source);
        option.level = levelOf(world, body, option.source) + (option.isSold ? 0 : 1);
        option.price = wholePart(
            world[skill].cost(script::Bindings().set(script::Variable::Level, option.level)));
        option.isAvailable = !option.isSold &&
                             option.price <= world.players[offer.player].profile.bank &&
                             meetsPrerequisites(world, body, option.source);
        offer.options.push_back(option);
    }
}

} // namespace

void offerCamp(World& world, int player) {
    const content::ProfileDef& rules = world.rules().profile;
    if (rules.enabled && !world.isTrial &&
        !(rules.armory.empty() && world.content->poolOf(rules.skills).empty())) {
        offerNext(world, {OfferKind::Camp, player});
    } else {
        offerLoadout(world, player);
    }
}

void offerLoadout(World& world, int player) {
    const content::LoadoutDef& rules = world.rules().loadout;
    Offer offer{OfferKind::Loadout, player};
    for (const auto weapon : rules.weapons) {
        offer.options.push_back({{SourceKind::Weapon, weapon.slot}});
    }
    for (const auto weapon :
         rules.weapons.empty() ? decltype(rules.weapons)() : rules.lockedWeapons) {
        offer.options.push_back(
            {.source = {SourceKind::Weapon, weapon.slot},
             .isAvailable =
                 std::ranges::count(world.players[player].profile.unlocked, weapon) != 0});
    }
    if (!offer.options.empty() && !world.isTrial) {
        offerNext(world, std::move(offer));
        return;
    }
    const Row body = rowOf(world, world.players[player].body);
    const auto isHeld = [&](const Option& option) {
        return levelOf(world, body, option.source) > 0;
    };
    if (!offer.options.empty() && std::ranges::none_of(offer.options, isHeld)) {
        gain(world, body, offer.options.front().source);
    }
    markReady(world, player);
}

void markReady(World& world, int player) {
    const Row body = rowOf(world, world.players[player].body);
    world.actors.health[body] = world.actors.maxHealth[body];
    world.players[player].isReady = true;
    beginWhenAllAreReady(world);
}

void refreshCamps(World& world) {
    for (Offer& offer : world.offers) {
        if (offer.kind == OfferKind::Camp) {
            const Row body = rowOf(world, world.players[offer.player].body);
            offer.options.clear();
            listGear(world, offer, body);
            listSkills(world, offer, body);
            offer.options.push_back({.kind = OptionKind::Leave});
        }
    }
}

void handleInCamp(World& world, int player, Option option) {
    const Row body = rowOf(world, world.players[player].body);
    LinkedProfile& profile = world.players[player].profile;
    if (option.kind == OptionKind::Take) {
        profile.bank -= option.price;
        gain(world, body, option.source);
        emitEvent(world, EventKind::Purchase, body, option.price);
        option.kind = OptionKind::Equip;
    }
    if (option.source.kind == SourceKind::Item) {
        handleItem(world, body, option);
    }
    world.actors.health[body] = world.actors.maxHealth[body];
    profile.kept = keptOf(world, body);
}

} // namespace playbench::sim

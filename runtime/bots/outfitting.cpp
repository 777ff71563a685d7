#include "runtime/bots/outfitting.h"

#include "runtime/bots/choices.h"
#include "runtime/sim/api/content_rules.h"

namespace playbench::bots {

namespace {

using Item = content::Ref<content::ItemDef>;

/// The price of the dearest item of a type that is worn, or that is held at all; -1 for none.
double bestPrice(const Seat& seat, content::ItemType type, bool onlyWorn) {
    double best = -1;
    for (const sim::HoldingView& held : seat.player.holdings) {
        if (held.source.kind == sim::SourceKind::Item && (held.isWorn || !onlyWorn) &&
            seat.frame[Item{held.source.slot}].itemType == type) {
            best = std::max(best, seat.frame[Item{held.source.slot}].price);
        }
    }
    return best;
}

bool helpsNow(const Seat& seat, const content::ItemDef& item) {
    if (sim::isEquipment(item)) {
        return item.price > bestPrice(seat, item.itemType, true);
    }
    return item.itemType == content::ItemType::Consumable && item.heal > 0 &&
           seat.frame.bodies.health[seat.body] < 0.4 * seat.frame.bodies.maxHealth[seat.body];
}

bool isWorthBuying(const Seat& seat, sim::Source source) {
    constexpr int remedies = 3;
    const content::ItemDef& item = seat.frame[Item{source.slot}];
    if (sim::isEquipment(item)) {
        return item.price > bestPrice(seat, item.itemType, false);
    }
    return seat.player.levelOf(source) < (item.heal > 0 ? remedies : 1);
}

} // namespace

bool wantsInventory(const Seat& seat) {
    return seat.frame.rules().player.inventorySlots > 0 &&
           std::ranges::any_of(seat.player.holdings, [&](const sim::HoldingView& held) {
               return held.source.kind == sim::SourceKind::Item &&
                      helpsNow(seat, seat.frame[Item{held.source.slot}]);
           });
}

int outfit(const Seat& seat, const sim::Offer& offer) {
    const auto isWanted = [&](const sim::Option& option) {
        if (!option.isAvailable || option.kind == sim::OptionKind::Sell) {
            return false;
        }
        return offer.npc ? isWorthBuying(seat, option.source)
                         : helpsNow(seat, seat.frame[Item{option.source.slot}]);
    };
    // The last option is to leave.
    return static_cast<int>(std::find_if(offer.options.begin(), offer.options.end() - 1, isWanted) -
                            offer.options.begin());
}

int shopInCamp(const Seat& seat, const sim::Offer& offer, const Skill& skill,
               RandomStream& random) {
    const auto& holdings = seat.player.holdings;
    const auto wish = [&](const sim::Option& option) {
        if (!option.isAvailable || option.kind == sim::OptionKind::Leave) {
            return 0.0;
        }
        if (option.source.kind != sim::SourceKind::Item) {
            return 1.0;
        }
        const content::ItemDef& item = seat.frame[Item{option.source.slot}];
        const auto isInTheWay = [&](const sim::HoldingView& held) {
            return held.isWorn &&
                   sim::displaces(item.itemType, seat.frame[Item{held.source.slot}].itemType);
        };
        // A weapon comes first, or the bank may not reach to one.
        return std::ranges::any_of(holdings, isInTheWay) ? 0 : (item.weapon ? 100.0 : 1.0);
    };
    const int picked = random.weighted(offer.options, [&](const sim::Option& option) {
        const double own = wish(option);
        return own > 0 ? own * preferenceFor(seat, option.source, skill) : 0;
    });
    return picked >= 0 ? picked : static_cast<int>(offer.options.size()) - 1;
}

} // namespace playbench::bots

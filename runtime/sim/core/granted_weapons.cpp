#include "runtime/sim/core/granted_weapons.h"

#include "runtime/sim/core/holdings.h"
#include "runtime/sim/core/world_context.h"

#include <algorithm>

namespace playbench::sim {
namespace {

bool givesWeapon(const script::Action& action) {
    return action.verb == script::Verb::GiveWeapon && action.subject != script::Subject::Other;
}

bool onlyGivesWeapons(const Power& power) {
    return power.modifiers->empty() && !power.triggers->empty() &&
           std::ranges::all_of(*power.triggers, [](const content::TriggerDef& trigger) {
               return trigger.on == script::TriggerEvent::Gain &&
                      std::ranges::all_of(trigger.action, givesWeapon);
           });
}

/// Calls `visit` with each item that grants the weapon, and the levels that it has given.
template <class Visit>
void forEachGiver(World& world, Row row, Source weapon, Visit visit) {
    if (levelOf(world, row, weapon) == 0) {
        return;
    }
    for (auto&& held : kitOf(world, row).holdings) {
        if (held.source.kind != SourceKind::Item) {
            continue;
        }
        if (const content::ItemDef& item = world[Ref<content::ItemDef>{held.source.slot}];
            item.weapon && presentFormOf(world, row, *item.weapon) == weapon) {
            visit(held, std::max(0, levelsGrantedBy(item, held) - held.withheld));
        }
    }
}

} // namespace

void grantWeapon(World& world, Row row, Ref<content::ItemDef> item, int levels) {
    if (const auto weapon = world[item].weapon) {
        const int added = addLevels(world, row, presentFormOf(world, row, *weapon), levels);
        findHolding(world, row, {SourceKind::Item, item.slot})->withheld += levels - added;
    }
}

void takeBackWeapon(World& world, Row row, Ref<content::ItemDef> item, const content::ItemDef& def,
                    int levels) {
    if (def.weapon) {
        int& withheld = findHolding(world, row, {SourceKind::Item, item.slot})->withheld;
        const int neverGiven = std::min(withheld, levels);
        withheld -= neverGiven;
        suspendLevels(world, row, presentFormOf(world, row, *def.weapon), levels - neverGiven);
    }
}

void grantWithheld(World& world, Row row) {
    // By position, because a new weapon may move the holdings.
    for (std::size_t index = 0; index < kitOf(world, row).holdings.size(); ++index) {
        if (Holding& held = kitOf(world, row).holdings[index];
            held.source.kind == SourceKind::Item && held.withheld > 0) {
            grantWeapon(world, row, {held.source.slot}, std::exchange(held.withheld, 0));
        }
    }
}

void adoptGrantedLevels(World& world, Row row, Source weapon, int levels) {
    if (levels <= 0) {
        return;
    }
    forEachGiver(world, row, weapon, [&](Holding& item, int given) {
        const int adopted = std::min(levels, given);
        item.withheld += adopted;
        levels -= adopted;
    });
}

int levelsFromItems(World& world, Row row, Source weapon) {
    int levels = 0;
    forEachGiver(world, row, weapon, [&](const Holding& /*item*/, int given) { levels += given; });
    return levels;
}

void forgetWithheld(World& world, Row row, Source weapon) {
    forEachGiver(world, row, weapon, [](Holding& item, int /*given*/) { item.withheld = 0; });
}

bool isWeaponCard(const World& world, Source source) {
    return source.kind == SourceKind::Upgrade && onlyGivesWeapons(powerOf(world, source, 1, 0));
}

bool wastesItsWeapon(const World& world, Row row, Source source) {
    const Power power = powerOf(world, source, 1, 0);
    const WorldContext next(world, {.self = row, .level = levelOf(world, row, source) + 1});
    int weapons = 0;
    int gained = 0;
    int withoutSlot = 0;
    for (const content::TriggerDef& trigger : *power.triggers) {
        if (trigger.on != script::TriggerEvent::Gain) {
            continue;
        }
        for (const script::Action& action : trigger.action) {
            if (givesWeapon(action) && trigger.condition(next)) {
                const Source form = presentFormOf(world, row, {action.target.slot});
                const bool fits = canGain(world, row, form);
                ++weapons;
                gained += fits ? 1 : 0;
                withoutSlot += !fits && levelOf(world, row, form) == 0 ? 1 : 0;
            }
        }
    }
    return weapons > 0 && gained == 0 && (withoutSlot > 0 || onlyGivesWeapons(power));
}

} // namespace playbench::sim

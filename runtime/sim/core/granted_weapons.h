#pragma once

#include "runtime/sim/api/content_rules.h"
#include "runtime/sim/core/state/world.h"

/// The weapons that come with items and cards. An item gives a level for each copy that works, and
/// takes back exactly what it gave. These leave the stats to be refreshed.
namespace playbench::sim {

/// The levels of its weapon that the holding stands for, the withheld ones included.
inline int levelsGrantedBy(const content::ItemDef& item, const Holding& held) {
    if (!item.weapon) {
        return 0;
    }
    return isEquipment(item) ? int{held.isWorn} : held.level;
}

/// The item must be held. What there is no room for is withheld until there is.
void grantWeapon(World& world, Row row, Ref<content::ItemDef> item, int levels);

/// The item must still be held. `def` is what it was when it gave them.
void takeBackWeapon(World& world, Row row, Ref<content::ItemDef> item, const content::ItemDef& def,
                    int levels);

/// Gives what was withheld, as far as there is room now.
void grantWithheld(World& world, Row row);

/// For levels that a weapon at its maximum could not gain: as many of those that items gave become
/// the actor's own.
void adoptGrantedLevels(World& world, Row row, Source weapon, int levels);

/// How many of a weapon's levels are from items.
int levelsFromItems(World& world, Row row, Source weapon);

/// For a weapon whose level is set outright: its items have nothing more to add.
void forgetWithheld(World& world, Row row, Source weapon);

/// Whether it is an upgrade that does nothing but give weapons. It takes no upgrade slot.
bool isWeaponCard(const World& world, Source source);

/// Whether the next level of an upgrade or item would give a weapon that has no slot, or nothing
/// but weapons that are at their maximum.
bool wastesItsWeapon(const World& world, Row row, Source source);

} // namespace playbench::sim

#include "runtime/sim/tick/live_edit.h"

#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/core/granted_weapons.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/rules/items/offers.h"
#include "runtime/sim/rules/levels/entities.h"
#include "runtime/sim/rules/levels/rooms.h"
#include "runtime/sim/rules/levels/structures.h"
#include "runtime/sim/rules/story/quests.h"
#include "runtime/sim/rules/waves/spawning.h"
#include "runtime/sim/rules/waves/waves.h"

#include <algorithm>

namespace playbench::sim {
namespace {

using Weapons = std::vector<Ref<content::WeaponDef>>;

const Weapons& innateWeapons(const World& world, const content::Content& all, Row row) {
    const Player* player = playerOf(world, row);
    static const Weapons none;
    const Identity& identity = world.actors.identity[row];
    if (player != nullptr) {
        return all[player->character].weapons;
    }
    if (identity.defender) {
        return all[identity.defender].weapons;
    }
    return identity.enemy ? all[identity.enemy].weapons : none;
}

void swapInnateWeapons(World& world, const content::Content& old, Row row) {
    const Weapons& before = innateWeapons(world, old, row);
    const Weapons& after = innateWeapons(world, *world.content, row);
    for (const auto weapon : before) {
        if (const Source source{SourceKind::Weapon, weapon.slot};
            std::ranges::count(after, weapon) == 0) {
            const int own = levelOf(world, row, source) - levelsFromItems(world, row, source);
            removeLevels(world, row, source, std::max(0, own));
        }
    }
    for (const auto weapon : after) {
        if (std::ranges::count(before, weapon) == 0) {
            gain(world, row, {SourceKind::Weapon, weapon.slot});
        }
    }
}

/// Follows items that now grant another weapon, or are no longer equipment.
void swapGrantedWeapons(World& world, const content::Content& old, Row row) {
    const Kit* kit = findKit(world, row);
    // A copy, because weapons come and go.
    for (const Holding& held : kit != nullptr ? kit->holdings : std::vector<Holding>()) {
        const Ref<content::ItemDef> item{held.source.slot};
        if (held.source.kind != SourceKind::Item ||
            (old[item].weapon == world[item].weapon &&
             isEquipment(old[item]) == isEquipment(world[item]))) {
            continue;
        }
        takeBackWeapon(world, row, item, old[item], levelsGrantedBy(old[item], held));
        Holding& edited = *findHolding(world, row, held.source);
        edited.isWorn = edited.isWorn && isEquipment(world[item]);
        grantWeapon(world, row, item, levelsGrantedBy(world[item], edited));
    }
    if (kit != nullptr) {
        grantWithheld(world, row);
    }
}

/// One step, whatever its parts do to the maximum on the way: the actor keeps its share of health.
void followEdit(World& world, const content::Content& old, Row row) {
    Columns& actors = world.actors;
    const double health = actors.health[row];
    const double maxHealth = actors.maxHealth[row];
    swapInnateWeapons(world, old, row);
    swapGrantedWeapons(world, old, row);
    if (actors.identity[row].enemy) {
        equipEnemy(world, row);
    }
    refreshStats(world, row, HealthChange::KeepAmount);
    fillHealth(world, row);
    actors.health[row] =
        actors.maxHealth[row] == maxHealth ? health : actors.maxHealth[row] * (health / maxHealth);
}

/// A designer who shortens a long cooldown should not have to sit out the old one.
void shortenCooldowns(World& world) {
    for (Kit& kit : world.kits) {
        for (Holding& held : kit.holdings) {
            if (held.source.kind == SourceKind::Weapon) {
                const Wielded wielded(world, rowOf(world, kit.owner), held);
                held.until = std::min(held.until, world.tick + cooldownTicks(world, wielded));
            }
        }
    }
}

void renewCharacterOffers(World& world) {
    if (world.content->poolOf(world.rules().characters).empty()) {
        return;
    }
    std::erase_if(world.offers,
                  [](const Offer& offer) { return offer.kind == OfferKind::Character; });
    for (int player = 0; player < std::ssize(world.players); ++player) {
        if (!world.players[player].character) {
            offerCharacters(world, player);
        }
    }
}

} // namespace

Status editContent(World& world, std::span<const content::ResolvedRecord> changes) {
    auto edited = world.content->edited(changes);
    if (!edited) {
        return edited.error();
    }
    const content::ModeDef& mode = (**edited)[world.mode];
    if (world.level.floor + (world.level.transition.isToNextFloor ? 1 : 0) >
            std::ssize(mode.floors) ||
        (!world.level.isOnFloor && !world.level.record && !mode.level)) {
        return Error{"The mode no longer has the place that is being played. Restart to play it."};
    }
    const bool hadWaves = hasWaves(world);
    const content::ContentPtr old = std::exchange(world.content, *edited);
    for (Row row = 0; row < world.actors.size(); ++row) {
        followEdit(world, *old, row);
    }
    followLevelEdit(world);
    for (Player& player : world.players) {
        if (const Row body = livingBody(world, player); body != nobody && world.level.isOnFloor) {
            // The floor was made anew, so a room's position may stand for another.
            player.room = -1;
            findRoom(world, body);
            refreshStats(world, body, HealthChange::KeepAmount);
        }
    }
    spawnDefendedWalls(world);
    completeMetQuests(world);
    shortenCooldowns(world);
    if (hadWaves != hasWaves(world)) {
        beginWhenAllAreReady(world);
    }
    renewCharacterOffers(world);
    for (Offer& offer : world.offers) {
        // Its options may be others now.
        offer.serial = 0;
    }
    world.scratch.holdingsChanged = true;
    return Done{};
}

} // namespace playbench::sim

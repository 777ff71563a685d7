#include "runtime/sim/live_edit.h"

#include "runtime/sim/actors/holdings.h"
#include "runtime/sim/actors/stats.h"
#include "runtime/sim/defense/fixtures.h"
#include "runtime/sim/levels/placed.h"
#include "runtime/sim/players/offers.h"
#include "runtime/sim/run.h"
#include "runtime/sim/story/story.h"
#include "runtime/sim/waves/spawning.h"
#include "runtime/sim/waves/waves.h"
#include "runtime/sim/weapons/weapons.h"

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
            lose(world, row, source, levelOf(world, row, source));
        }
    }
    for (const auto weapon : after) {
        if (std::ranges::count(before, weapon) == 0) {
            gain(world, row, {SourceKind::Weapon, weapon.slot});
        }
    }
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
    if (world.level.floor + (world.level.journey.isToNextFloor ? 1 : 0) > std::ssize(mode.floors) ||
        (!world.level.isOnFloor && !world.level.record && !mode.level)) {
        return Error{"The mode no longer has the place that is being played. Restart to play it."};
    }
    const bool hadWaves = hasWaves(world);
    const content::ContentPtr old = std::exchange(world.content, *edited);
    for (Row row = 0; row < world.actors.size(); ++row) {
        refreshStats(world, row, HealthChange::KeepShare);
        swapInnateWeapons(world, *old, row);
        if (world.actors.identity[row].enemy) {
            outfitEnemy(world, row);
        }
    }
    followLevelEdit(world);
    raiseWalls(world);
    completeMetQuests(world);
    shortenCooldowns(world);
    if (hadWaves != hasWaves(world)) {
        beginWhenAllAreReady(world);
    }
    renewCharacterOffers(world);
    world.scratch.holdingsChanged = true;
    return Done{};
}

} // namespace playbench::sim

#include "runtime/sim/rules/saving/resuming.h"

#include "runtime/base/limits.h"
#include "runtime/sim/api/simulation.h"
#include "runtime/sim/core/granted_weapons.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/rules/levels/entities.h"
#include "runtime/sim/rules/levels/rooms.h"
#include "runtime/sim/rules/saving/landmarks.h"
#include "runtime/sim/rules/saving/saved_state.h"
#include "runtime/sim/rules/story/quests.h"
#include "runtime/sim/rules/waves/spawning.h"
#include "runtime/sim/rules/waves/waves.h"
#include "runtime/sim/space/placement.h"

namespace playbench::sim {
namespace {

/// The mode and the place are those that `started` found in the present content.
void takePlaceOf(const World& started, State& state) {
    LevelState& level = state.level;
    state.seed = started.seed;
    state.mode = started.mode;
    state.outcome = Outcome::Playing;
    state.playersAreInvulnerable = started.playersAreInvulnerable;
    state.isTrial = false;
    const bool isModesLevel = !level.record && started.rules().level == started.here();
    level.record = isModesLevel ? Ref<content::LevelDef>() : started.here();
    level.floor = started.level.floor;
    level.isOnFloor = started.level.isOnFloor;
    if (level.transition.isToNextFloor && level.floor >= std::ssize(started.rules().floors)) {
        level.transition = {};
    }
    std::ranges::sort(level.spent);
    std::ranges::sort(level.visits);
    for (Player& player : state.players) {
        player.character = player.character ? player.character : started.players.front().character;
    }
}

/// The plain values at the top of a saved game are the ones that count.
void takePlainValues(const SavedGame& saved, State& state) {
    Player& player = state.players.front();
    state.tick = saved.ticks;
    state.wave.number = saved.wave;
    player.level = std::clamp(saved.playerLevel, 1, limits::playerLevel);
    player.xp = saved.xp;
    player.gold = saved.gold;
    player.kills = saved.kills;
    const std::set<std::string> flags(saved.flags.begin(), saved.flags.end());
    state.flags.assign(flags.begin(), flags.end());
    if (const Row body = rowOf(state, player.body); state.actors.isAlive(body)) {
        state.actors.place(body, saved.position);
        state.actors.health[body] = std::max(saved.health, 1e-9);
    }
}

/// Removes those whose record has gone and, if the level has, those that it placed.
void removeStrayActors(World& world, bool isInPlace) {
    world.livingEnemies = 0;
    for (Row row = world.actors.size() - 1; row >= 0; --row) {
        const Identity who = world.actors.identity[row];
        if ((who.player < 0 && !who.enemy && !who.defender && !who.isWall) ||
            (who.placedBy != 0 && !isInPlace)) {
            // Its entity may now place another.
            std::erase(world.level.spent, who.placedBy);
            removeActor(world, row);
        } else if (who.enemy && world.actors.isAlive(row)) {
            ++world.livingEnemies;
        }
    }
    std::erase_if(world.structures,
                  [&](Handle structure) { return rowOf(world, structure) == nobody; });
}

bool canBeAnswered(const Offer& offer) {
    const auto gives = [](SourceKind kind) {
        return [kind](const Option& option) {
            return option.kind == OptionKind::Take && option.source.kind == kind &&
                   option.source.slot >= 0;
        };
    };
    const std::span options = offer.options;
    switch (offer.kind) {
    case OfferKind::LevelUp:
    case OfferKind::Pick:
        return !options.empty() && std::ranges::all_of(options, gives(SourceKind::Upgrade));
    case OfferKind::Treasure:
        return !options.empty() && std::ranges::all_of(options, gives(SourceKind::Item));
    case OfferKind::Evolution:
        return offer.recipe && options.size() == 2 && gives(SourceKind::Weapon)(options.front());
    case OfferKind::Shop:
        // The stock comes before rerolling and leaving.
        return offer.shop && options.size() >= 2 &&
               options[options.size() - 2].kind == OptionKind::Reroll &&
               options.back().kind == OptionKind::Leave &&
               std::ranges::all_of(options.first(options.size() - 2), gives(SourceKind::Item));
    case OfferKind::Dialogue:
        return offer.dialogue && offer.line >= 0;
    case OfferKind::Inventory:
    case OfferKind::Trade:
        return !offer.dialogue;
    case OfferKind::Character:
    case OfferKind::Loadout:
    case OfferKind::Camp:
        break;
    }
    return false;
}

/// A choice whose options have all gone is offered anew.
void closeBrokenOffers(World& world) {
    for (const Offer& offer : world.offers) {
        if (!canBeAnswered(offer)) {
            Player& player = world.players[offer.player];
            player.owedChoices += offer.kind == OfferKind::LevelUp ? 1 : 0;
            player.owedPicks += offer.kind == OfferKind::Pick ? 1 : 0;
        }
    }
    std::erase_if(world.offers, [](const Offer& offer) { return !canBeAnswered(offer); });
}

void limitAmounts(World& world) {
    const auto limit = [](Pickup& pickup) {
        // These are counted in whole numbers.
        if (pickup.kind == PickupKind::Gold || pickup.kind == PickupKind::Item) {
            pickup.amount = std::clamp(pickup.amount, 0.0, 1e9);
        }
    };
    std::ranges::for_each(world.pickups, limit);
    std::ranges::for_each(world.level.left, limit, &LeftPickup::pickup);
    for (Kit& kit : world.kits) {
        for (Holding& held : kit.holdings) {
            held.level = std::max(1, std::min(held.level, maxLevelOf(world, held.source)));
            held.isWorn =
                held.isWorn && isEquipment(world[Ref<content::ItemDef>{held.source.slot}]);
        }
    }
}

/// An item gives the weapon that it has now, in place of the one that it had.
void renewGrants(World& world, int player, std::span<const GrantedWeapon> grants) {
    const Row body = rowOf(world, world.players[player].body);
    std::map<int, int> standingLevels;
    for (const GrantedWeapon& grant : grants) {
        if (grant.player != player || !grant.weapon) {
            continue;
        }
        if (grant.item && world[grant.item].weapon == grant.weapon) {
            standingLevels[grant.item.slot] = grant.levels;
        } else {
            removeLevels(world, body, presentFormOf(world, body, grant.weapon),
                         std::clamp(grant.levels, 0, limits::playerLevel));
        }
    }
    for (Holding& held : kitOf(world, body).holdings) {
        if (held.source.kind == SourceKind::Item) {
            const int due = levelsGrantedBy(world[Ref<content::ItemDef>{held.source.slot}], held);
            held.withheld = due - std::clamp(standingLevels[held.source.slot], 0, due);
        }
    }
    grantWithheld(world, body);
    refreshStats(world, body, HealthChange::KeepAmount);
}

/// Brings in what is new in the level. A hazard that it placed before keeps its beat and its drift.
void repopulateLevel(World& world) {
    const auto isPlaced = [](const Hazard& hazard) { return hazard.isPlaced; };
    std::vector<Hazard> before;
    std::ranges::copy_if(world.hazards, std::back_inserter(before), isPlaced);
    const RandomStream luck = world.random.hazards;
    populateLevel(world);
    world.random.hazards = luck;
    auto placed = std::ranges::find_if(world.hazards, isPlaced);
    for (const Hazard& former : before) {
        if (placed == world.hazards.end() || placed->type != former.type) {
            break;
        }
        placed->since = former.since;
        if (const bool drifts = former.velocity != Vec2(); drifts == (placed->velocity != Vec2())) {
            placed->velocity = former.velocity;
            placed->position = drifts ? former.position : placed->position;
        }
        ++placed;
    }
}

void followContent(World& world, std::span<const GrantedWeapon> grants) {
    for (int player = 0; player < std::ssize(world.players); ++player) {
        renewGrants(world, player, grants);
    }
    // What these do on being gained was done in the saved run.
    world.scratch.pending.clear();
    for (Row row = 0; row < world.actors.size(); ++row) {
        if (world.actors.identity[row].enemy) {
            equipEnemy(world, row);
        }
        world.actors.place(row, openSpot(world, world.actors.position(row)));
    }
    for (const Player& player : world.players) {
        if (const Row body = livingBody(world, player); body != nobody) {
            findRoom(world, body);
        }
    }
    repopulateLevel(world);
    for (Hazard& hazard : world.hazards) {
        hazard.position = openSpot(world, hazard.position);
    }
    for (Pickup& pickup : world.pickups) {
        pickup.position = pickup.drawnTo < 0 ? openSpot(world, pickup.position) : pickup.position;
    }
    completeMetQuests(world);
    world.scratch.holdingsChanged = true;
}

} // namespace

void resumeRun(World& world, const SavedGame& saved) {
    std::set<std::string> missing;
    WholeRun run = linkedRun(*world.content, *saved.state, missing);
    const bool isInPlace = world.here() ? world.content->idOf(world.here()) == saved.level
                                        : saved.level.empty() && world.level.floor == saved.floor;
    const Vec2 start = world.level.start;
    takePlaceOf(world, run.world);
    takePlainValues(saved, run.world);
    followLandmarks(*world.content, saved.landmarks, run.world);
    static_cast<State&>(world) = std::move(run.world);
    // These are about the world that was replaced.
    world.events.clear();
    world.scratch.pending.clear();
    world.scratch.trimmed.clear();
    world.scratch.holdingsChanged = false;

    removeStrayActors(world, isInPlace);
    closeBrokenOffers(world);
    limitAmounts(world);
    updateMap(world);
    world.level.start = isInPlace ? world.level.start : start;
    for (Row row = 0; row < world.actors.size(); ++row) {
        refreshStats(world, row, HealthChange::KeepAmount);
        if (!isInPlace && world.actors.identity[row].player >= 0) {
            world.actors.place(row, start);
        }
    }
    if (!isInPlace || run.contentVersion != world.content->version()) {
        followContent(world, run.grants);
    }
    if (hasWaves(world) == (world.wave.phase == WavePhase::Waiting)) {
        beginWave(world);
    }
    world.scratch.grid.invalidate();
}

} // namespace playbench::sim

#include "runtime/sim/actors/makers.h"

#include "runtime/sim/workload.h"

#include <algorithm>

namespace playbench::sim {
namespace {

bool areAlike(const World& world, const Maker& one, const Maker& other) {
    return one.identity.handle == other.identity.handle && one.health == other.health &&
           one.playerLevel == other.playerLevel && one.gold == other.gold &&
           one.kills == other.kills &&
           std::ranges::equal(grantsOf(world, one), grantsOf(world, other));
}

/// Calls `visit` with each position of a maker that the state holds.
template <class SomeState, class Visit>
void forEachMakerInUse(SomeState& world, Visit visit) {
    const auto visitAll = [&](auto& things) {
        for (auto& thing : things) {
            if (thing.maker >= 0) {
                visit(thing.maker);
            }
        }
    };
    visitAll(world.projectiles);
    visitAll(world.swings);
    visitAll(world.hazards);
    for (auto& kit : world.kits) {
        visitAll(kit.holdings);
    }
}

} // namespace

int makerOf(World& world, Party party) {
    // Enough for a few actors who attack by turns to share theirs.
    constexpr int lookBack = 8;
    Makers& makers = world.makers;
    if (party.maker >= 0 || party.row == nobody) {
        return party.maker;
    }
    if (makers.all.size() >= limits::makers || makers.grants.size() >= limits::makersGrants) {
        noteLimit(world);
        return -1;
    }
    Maker made{.identity = world.actors.identity[party.row],
               .team = world.actors.team[party.row],
               .health = world.actors.health[party.row],
               .firstGrant = static_cast<int>(makers.grants.size())};
    if (const Player* player = playerOf(world, party.row)) {
        made.playerLevel = player->level;
        made.gold = player->gold;
        made.kills = player->kills;
    }
    forEachPower(world, party.row, [&](const Power& power) {
        makers.grants.push_back({power.source, power.level, power.bonus});
        ++made.grantCount;
    });
    const int count = static_cast<int>(makers.all.size());
    for (int former = count - 1; former >= std::max(0, count - lookBack); --former) {
        if (areAlike(world, makers.all[former], made)) {
            makers.grants.resize(made.firstGrant);
            return former;
        }
    }
    makers.all.push_back(made);
    return count;
}

bool makersAreSound(const State& state) {
    const Makers& makers = state.makers;
    bool areSound = makers.kept >= 0 && makers.kept <= std::ssize(makers.all);
    forEachMakerInUse(state,
                      [&](int maker) { areSound = areSound && maker < std::ssize(makers.all); });
    std::int64_t grants = 0;
    for (const Maker& maker : makers.all) {
        areSound =
            areSound && maker.firstGrant == grants && maker.grantCount >= 0 &&
            std::max(maker.identity.player, maker.identity.owner) < std::ssize(state.players);
        grants += maker.grantCount;
    }
    return areSound && grants == std::ssize(makers.grants);
}

void forgetUnusedMakers(World& world) {
    // Waiting for half as many again spreads the cost of looking through all shots and kits.
    constexpr int slack = 16;
    Makers& makers = world.makers;
    if (std::ssize(makers.all) < makers.kept + makers.kept / 2 + slack &&
        makers.all.size() < limits::makers && makers.grants.size() < limits::makersGrants) {
        return;
    }
    std::vector<int>& places = world.scratch.makerPlaces;
    places.assign(makers.all.size(), -1);
    forEachMakerInUse(world, [&](int maker) { places[maker] = 0; });
    makers.kept = 0;
    int grantsKept = 0;
    for (std::size_t index = 0; index < places.size(); ++index) {
        if (places[index] < 0) {
            continue;
        }
        Maker maker = makers.all[index];
        const std::span<const Grant> grants = grantsOf(world, maker);
        maker.firstGrant = grantsKept;
        for (const Grant grant : grants) {
            makers.grants[grantsKept++] = grant;
        }
        places[index] = makers.kept;
        makers.all[makers.kept++] = maker;
    }
    makers.all.resize(makers.kept);
    makers.grants.resize(grantsKept);
    forEachMakerInUse(world, [&](int& maker) { maker = places[maker]; });
}

} // namespace playbench::sim

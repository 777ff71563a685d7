#include "runtime/sim/core/actor_snapshots.h"

#include "runtime/sim/core/workload.h"

#include <algorithm>

namespace playbench::sim {
namespace {

bool areAlike(const World& world, const ActorSnapshot& one, const ActorSnapshot& other) {
    return one.identity.handle == other.identity.handle && one.health == other.health &&
           one.playerLevel == other.playerLevel && one.gold == other.gold &&
           one.kills == other.kills &&
           std::ranges::equal(grantsOf(world, one), grantsOf(world, other));
}

/// Calls `visit` with each index of a snapshot that the state holds.
template <class SomeState, class Visit>
void forEachSnapshotInUse(SomeState& world, Visit visit) {
    const auto visitAll = [&](auto& things) {
        for (auto& thing : things) {
            if (thing.snapshot >= 0) {
                visit(thing.snapshot);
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

int snapshotOf(World& world, ActorRef actor) {
    // Enough for a few actors who attack by turns to share theirs.
    constexpr int lookBack = 8;
    ActorSnapshots& snapshots = world.snapshots;
    if (actor.snapshot >= 0 || actor.row == nobody) {
        return actor.snapshot;
    }
    if (snapshots.all.size() >= limits::snapshots ||
        snapshots.grants.size() >= limits::snapshotGrants) {
        reportLimit(world);
        return -1;
    }
    ActorSnapshot made{.identity = world.actors.identity[actor.row],
                       .team = world.actors.team[actor.row],
                       .health = world.actors.health[actor.row],
                       .firstGrant = static_cast<int>(snapshots.grants.size())};
    if (const Player* player = playerOf(world, actor.row)) {
        made.playerLevel = player->level;
        made.gold = player->gold;
        made.kills = player->kills;
    }
    forEachPower(world, actor.row, [&](const Power& power) {
        snapshots.grants.push_back({power.source, power.level, power.bonus});
        ++made.grantCount;
    });
    const int count = static_cast<int>(snapshots.all.size());
    for (int former = count - 1; former >= std::max(0, count - lookBack); --former) {
        if (areAlike(world, snapshots.all[former], made)) {
            snapshots.grants.resize(made.firstGrant);
            return former;
        }
    }
    snapshots.all.push_back(made);
    return count;
}

bool snapshotsAreSound(const State& state) {
    const ActorSnapshots& snapshots = state.snapshots;
    bool areSound = snapshots.kept >= 0 && snapshots.kept <= std::ssize(snapshots.all);
    forEachSnapshotInUse(
        state, [&](int snapshot) { areSound = areSound && snapshot < std::ssize(snapshots.all); });
    std::int64_t grants = 0;
    for (const ActorSnapshot& snapshot : snapshots.all) {
        areSound =
            areSound && snapshot.firstGrant == grants && snapshot.grantCount >= 0 &&
            std::max(snapshot.identity.player, snapshot.identity.owner) < std::ssize(state.players);
        grants += snapshot.grantCount;
    }
    return areSound && grants == std::ssize(snapshots.grants);
}

void freeUnusedSnapshots(World& world) {
    // Waiting for half as many again spreads the cost of looking through all shots and kits.
    constexpr int slack = 16;
    ActorSnapshots& snapshots = world.snapshots;
    if (std::ssize(snapshots.all) < snapshots.kept + snapshots.kept / 2 + slack &&
        snapshots.all.size() < limits::snapshots &&
        snapshots.grants.size() < limits::snapshotGrants) {
        return;
    }
    std::vector<int>& places = world.scratch.snapshotPlaces;
    places.assign(snapshots.all.size(), -1);
    forEachSnapshotInUse(world, [&](int snapshot) { places[snapshot] = 0; });
    snapshots.kept = 0;
    int grantsKept = 0;
    for (std::size_t index = 0; index < places.size(); ++index) {
        if (places[index] < 0) {
            continue;
        }
        ActorSnapshot snapshot = snapshots.all[index];
        const std::span<const Grant> grants = grantsOf(world, snapshot);
        snapshot.firstGrant = grantsKept;
        for (const Grant grant : grants) {
            snapshots.grants[grantsKept++] = grant;
        }
        places[index] = snapshots.kept;
        snapshots.all[snapshots.kept++] = snapshot;
    }
    snapshots.all.resize(snapshots.kept);
    snapshots.grants.resize(grantsKept);
    forEachSnapshotInUse(world, [&](int& snapshot) { snapshot = places[snapshot]; });
}

} // namespace playbench::sim

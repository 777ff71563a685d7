#pragma once

#include "runtime/sim/core/holdings.h"

#include <span>

/// A shot, swing, hazard or status effect keeps the side, stats and triggers that its actor had
/// when it was made, even after that actor has changed or died. It holds the index of an
/// ActorSnapshot.
namespace playbench::sim {

/// The index of the actor's snapshot; if it has none, one is taken now. -1 for
/// nobody. It holds until freeUnusedSnapshots, which corrects those that are stored in the state.
int snapshotOf(World& world, ActorRef actor);

/// Only while no script is queued.
void freeUnusedSnapshots(World& world);

/// Whether all indices of snapshots, and in them, are in range. For a state from a file.
bool snapshotsAreSound(const State& state);

/// A snapshot, with its actor if that is still there.
inline ActorRef actorOf(const World& world, int snapshot) {
    return {rowOf(world, world.snapshots.all[snapshot].identity.handle), snapshot};
}

/// The actor as it is now or, once it is gone, as it was.
inline ActorRef latestOf(ActorRef actor) {
    return actor.row != nobody ? ActorRef{actor.row} : actor;
}

/// The actor must exist.
inline const Identity& identityOf(const World& world, ActorRef actor) {
    return actor.snapshot >= 0 ? world.snapshots.all[actor.snapshot].identity
                               : world.actors.identity[actor.row];
}

inline Handle handleOf(const World& world, ActorRef actor) {
    return actor.exists() ? identityOf(world, actor).handle : Handle{};
}

inline Team teamOf(const World& world, ActorRef actor) {
    if (actor.snapshot >= 0) {
        return world.snapshots.all[actor.snapshot].team;
    }
    return actor.row != nobody ? world.actors.team[actor.row] : Team::Nobody;
}

inline std::span<const Grant> grantsOf(const World& world, const ActorSnapshot& snapshot) {
    return std::span(world.snapshots.grants).subspan(snapshot.firstGrant, snapshot.grantCount);
}

/// As forEachPower for an actor. `visit` must not add snapshots either.
template <class Visit>
void forEachPower(const World& world, ActorRef actor, Visit visit) {
    if (actor.snapshot >= 0) {
        for (const Grant& grant : grantsOf(world, world.snapshots.all[actor.snapshot])) {
            // A saved game may name what the content no longer has.
            if (grant.source.slot < 0) {
                continue;
            }
            visit(grant.bonus >= 0 ? bonusOf(world, grant.source, grant.level, grant.bonus)
                                   : powerOf(world, grant.source, grant.level, 0));
        }
    } else if (actor.row != nobody) {
        forEachPower(world, actor.row, visit);
    }
}

} // namespace playbench::sim

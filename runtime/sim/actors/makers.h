#pragma once

#include "runtime/sim/actors/holdings.h"

#include <span>

/// What is made keeps its maker's side, stats and triggers, whatever becomes of the maker.
namespace playbench::sim {

/// The position among the makers of the party as it was or, failing that, as it is now. -1 for
/// nobody. It holds until forgetUnusedMakers, which corrects those that are stored in the state.
int makerOf(World& world, Party party);

/// Only while no script is queued.
void forgetUnusedMakers(World& world);

/// Whether all positions of makers, and in them, are in range. For a state from a file.
bool makersAreSound(const State& state);

/// A maker, with its actor if that is still there.
inline Party partyOf(const World& world, int maker) {
    return {rowOf(world, world.makers.all[maker].identity.handle), maker};
}

/// The actor as it is now or, once it is gone, as it was.
inline Party latestOf(Party party) {
    return party.row != nobody ? Party{party.row} : party;
}

/// The party must exist.
inline const Identity& identityOf(const World& world, Party party) {
    return party.maker >= 0 ? world.makers.all[party.maker].identity
                            : world.actors.identity[party.row];
}

inline Handle handleOf(const World& world, Party party) {
    return party.exists() ? identityOf(world, party).handle : Handle{};
}

inline Team teamOf(const World& world, Party party) {
    if (party.maker >= 0) {
        return world.makers.all[party.maker].team;
    }
    return party.row != nobody ? world.actors.team[party.row] : Team::Nobody;
}

inline std::span<const Grant> grantsOf(const World& world, const Maker& maker) {
    return std::span(world.makers.grants).subspan(maker.firstGrant, maker.grantCount);
}

/// As forEachPower for an actor. `visit` must not add makers either.
template <class Visit>
void forEachPower(const World& world, Party party, Visit visit) {
    if (party.maker >= 0) {
        for (const Grant& grant : grantsOf(world, world.makers.all[party.maker])) {
            // A saved game may name what the content no longer has.
            if (grant.source.slot < 0) {
                continue;
            }
            visit(grant.bonus >= 0 ? bonusOf(world, grant.source, grant.level, grant.bonus)
                                   : powerOf(world, grant.source, grant.level, 0));
        }
    } else if (party.row != nobody) {
        forEachPower(world, party.row, visit);
    }
}

} // namespace playbench::sim

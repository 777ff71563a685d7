#pragma once

#include "runtime/base/maths.h"
#include "runtime/sim/api/frame.h"

#include <vector>

namespace playbench::sim {

struct RecentHit {
    Handle target;
    int until = 0;
    PLAYBENCH_STATE(target, until)
};

/// A weapon, upgrade, item, status effect, defender, skill or synergy that an actor has.
struct Holding {
    Source source;
    /// The level, count or stacks.
    int level = 1;
    /// The tick at which it was gained. Interval triggers count from here.
    int since = 0;
    /// The tick at which a weapon is ready, or a status effect ends.
    int until = 0;
    /// Who applied a status effect.
    Handle giver = {};
    /// Whom an orbital may not hit again yet, in the order of their handles.
    std::vector<RecentHit> recentHits = {};
    /// Whether one copy of the item is equipped.
    bool isWorn = false;
    /// Whether the weapon is being drawn, until `until`.
    bool isDrawn = false;
    /// The levels of its weapon that an item has not given, for want of a slot or a level to give.
    int withheld = 0;
    /// The snapshot of the actor whose script applied a status effect; -1 if that is not known.
    int snapshot = -1;

    PLAYBENCH_STATE(source, level, since, until, giver, recentHits, isWorn, isDrawn, withheld,
                    snapshot)
};

enum class ChargePhase : std::uint8_t { Walking, Warning, Charging, Recovering };

struct ChargeState {
    ChargePhase phase = ChargePhase::Walking;
    /// The tick at which the phase ends; while walking, at which it may charge again.
    int until = 0;
    Vec2 direction;
    PLAYBENCH_STATE(phase, until, direction)
};

/// A value that can be worked out again from the rest of the state, so snapshots, hashes and saves
/// leave it out.
template <class Value>
struct Cache {
    mutable Value value;

    template <class Self, class Visitor>
    static void walk(Self& /*self*/, Visitor&& /*visitor*/) {}
};

/// The holdings and timers that only some actors need. A plain chaser has no kit, which keeps a
/// horde small.
struct Kit {
    Handle owner;
    std::vector<Holding> holdings = {};
    /// The first tick at which it can be hurt again.
    int vulnerableAt = 0;
    ChargeState charge = {};
    /// Where it is in its record's attacks.
    ChargeState attack = {};
    int nextMove = 0;
    int stunnedUntil = 0;
    /// Weapons and synergies that went with an item, and may come back with it. Each keeps its
    /// cooldown and, as its level, the highest for which `gain` has run.
    std::vector<Holding> suspended = {};
    /// The health that a falling maximum has taken in this tick or command.
    Cache<double> trimmedHealth = {};
    /// By stat slot; empty when something has changed.
    Cache<std::vector<double>> stats = {};
    /// No interval trigger is due before this tick; 0 when something has changed.
    Cache<int> quietUntil = {};
    PLAYBENCH_STATE(owner, holdings, vulnerableAt, charge, attack, nextMove, stunnedUntil,
                    suspended, trimmedHealth, stats, quietUntil)
};

} // namespace playbench::sim

#pragma once

#include "runtime/sim/api/handle.h"
#include "runtime/sim/api/source.h"

namespace playbench::sim {

/// The attacker of a hit, or `self` or `other` of a script: a present actor, a snapshot of one, or
/// both.
struct ActorRef {
    Row row = nobody;
    int snapshot = -1;

    bool exists() const { return row != nobody || snapshot >= 0; }
};

/// Who and what a script is about.
struct ScriptArguments {
    Row self = nobody;
    Row other = nobody;
    double amount = 0;
    /// The level of the record that the script belongs to.
    int level = 1;
    /// For a shop's formulas.
    double base = 0;
    int rerolls = 0;
    /// For a pickup.
    Ref<content::ItemDef> item = {};
    /// What the script belongs to, if that is known.
    Source source = {};
    /// The snapshots of `self` and `other`, if the event came of a shot or the like. Stats are read
    /// from there, and so is the rest once they are gone.
    int selfSnapshot = -1;
    int otherSnapshot = -1;
    /// For a status effect from the opposite side: the snapshot of who applied it, for whom the
    /// script acts.
    int author = -1;
    /// Whether everything is read from the snapshots, as for a shot's damage.
    bool isFrozen = false;
    /// For a level-up: the level that was reached.
    int playerLevel = 0;
    /// For an enemy's death: the player whom it pays.
    Row earner = nobody;
    /// Whether it cannot come again, so that the enemies which it spawns are lasting.
    bool happensOnce = false;
    /// Whether it is the `gain` of a new actor.
    bool isArrival = false;

    ActorRef selfActor() const { return {self, selfSnapshot}; }
    ActorRef otherActor() const { return {other, otherSnapshot}; }
};

/// A script that waits until the running system is done, so that no loop sees its effects midway.
struct PendingScript {
    /// Null when the actions run without a chance or a condition.
    const content::TriggerDef* trigger = nullptr;
    const script::Actions* actions = nullptr;
    ScriptArguments arguments;
    /// How many scripts led to this one.
    int depth = 0;
};

} // namespace playbench::sim

#pragma once

#include "runtime/sim/core/state/kit.h"

#include <vector>

/// What is in the level besides the actors.

namespace playbench::sim {

struct Projectile {
    Vec2 position;
    Vec2 velocity;
    float radius = 0;
    double damage = 0;
    int ticksLeft = 0;
    /// The targets that it can still hit, the one that stops it included.
    int hitsLeft = 1;
    Team team = Team::Players;
    Handle owner;
    Ref<content::WeaponDef> weapon;
    std::vector<RecentHit> passedThrough = {};
    /// The radius of its splash.
    float splash = 0;
    /// The owner's snapshot from when it fired, and the weapon's level then.
    int snapshot = -1;
    int level = 1;
    PLAYBENCH_STATE(position, velocity, radius, damage, ticksLeft, hitsLeft, team, owner, weapon,
                    passedThrough, splash, snapshot, level)
};

/// A blade that is out. It moves with its owner, and holds its direction.
struct Swing {
    /// The actor that it is swung from. A script can make that another than the attacker.
    Handle owner;
    Ref<content::WeaponDef> weapon;
    Vec2 direction;
    float reach = 0;
    /// The cosine of half its arc.
    float edge = 0;
    double damage = 0;
    int since = 0;
    int endsAt = 0;
    /// Sorted.
    std::vector<Handle> hit = {};
    int snapshot = -1;
    int level = 1;
    PLAYBENCH_STATE(owner, weapon, direction, reach, edge, damage, since, endsAt, hit, snapshot,
                    level)
};

struct Hazard {
    Ref<content::HazardDef> type;
    Vec2 position;
    Vec2 velocity;
    int since = 0;
    /// The actor that placed it and the side that it spares; nobody for one that a wave placed.
    Handle owner;
    Team team = Team::Nobody;
    /// Whether it is part of the level, and so never ends.
    bool isPlaced = false;
    int snapshot = -1;

    PLAYBENCH_STATE(type, position, velocity, since, owner, team, isPlaced, snapshot)
};

struct Pickup {
    PickupKind kind = PickupKind::Gold;
    Vec2 position;
    double amount = 0;
    /// The player that it flies to, or -1.
    int drawnTo = -1;
    float speed = 0;
    Ref<content::ItemDef> item = {};
    /// Whether the item fell out of a player's bag, and so is not gained anew.
    bool wasHeld = false;

    PLAYBENCH_STATE(kind, position, amount, drawnTo, speed, item, wasHeld)
};

} // namespace playbench::sim

#pragma once

#include "runtime/content/definitions.h"
#include "runtime/sim/core/state/kit.h"

#include <vector>

namespace playbench::sim {

using content::Ref;

/// What an actor is. No loop over the whole horde reads this.
struct Identity {
    Handle handle;
    /// The player whose body this is, or -1.
    int player = -1;
    Ref<content::EnemyDef> enemy;
    Ref<content::EliteDef> elite;
    /// The wave and tick of its spawn.
    int wave = 1;
    int since = 0;
    /// What the spawn did to its record's values.
    double healthFactor = 1;
    double scaleFactor = 1;
    /// In [-1, 1]: where it lies within its record's speed variation and wobble.
    float speedRoll = 0;
    float rateRoll = 0;
    float amplitudeRoll = 0;
    /// While above 0, it waits until it is hurt or sees a player this near.
    float wakeRange = 0;
    int kit = -1;
    /// How many of its record's phases it has entered.
    int phases = 0;
    /// The key of the entity that placed it, or 0.
    std::uint64_t placedBy = 0;
    /// A defender, and the player whom it fights for.
    Ref<content::DefenderDef> defender;
    int owner = -1;
    bool isWall = false;
    /// The lane that it marches along, or -1, and the point of it that comes next.
    int lane = -1;
    int lanePoint = 1;
    /// Whether a script that happens once spawned it. Like a placed enemy, it stays until it dies.
    bool isLasting = false;
    /// The first tick at which its touch can hurt a wall or a defender again.
    int contactReadyAt = 0;
    PLAYBENCH_STATE(handle, player, enemy, elite, wave, since, healthFactor, scaleFactor, speedRoll,
                    rateRoll, amplitudeRoll, wakeRange, kit, phases, placedBy, defender, owner,
                    isWall, lane, lanePoint, isLasting, contactReadyAt)

    /// Whether it belongs to the level, and not to a wave.
    bool staysUntilKilled() const { return placedBy != 0 || isLasting; }
    bool isWaiting() const { return wakeRange > 0; }
};

/// One of the powers that an actor had, as an ActorSnapshot stores it.
struct Grant {
    Source source;
    int level = 1;
    /// For the modifiers of an enemy's phase, its position; for a mode's for each level, 0.
    int bonus = -1;
    PLAYBENCH_STATE(source, level, bonus)

    friend bool operator==(Grant, Grant) = default;
};

/// An actor as it was when it made a shot, a swing, a hazard or a status effect.
struct ActorSnapshot {
    Identity identity;
    Team team = Team::Nobody;
    double health = 0;
    int playerLevel = 0;
    int gold = 0;
    int kills = 0;
    /// Its range in `ActorSnapshots::grants`.
    int firstGrant = 0;
    int grantCount = 0;
    PLAYBENCH_STATE(identity, team, health, playerLevel, gold, kills, firstGrant, grantCount)
};

struct ActorSnapshots {
    std::vector<ActorSnapshot> all;
    std::vector<Grant> grants;
    /// How many were still in use when the unused ones were last freed.
    int kept = 0;
    PLAYBENCH_STATE(all, grants, kept)
};

/// One array a field, one row an actor.
struct Columns {
    std::vector<float> x;
    std::vector<float> y;
    /// Knockback, in pixels a second.
    std::vector<float> pushX;
    std::vector<float> pushY;
    std::vector<float> radius;
    std::vector<float> speed;
    /// 1 heads for the nearest target, 0 stands, -1 backs away.
    std::vector<float> approach;
    /// In turns, and turns a tick.
    std::vector<float> wobblePhase;
    std::vector<float> wobbleStep;
    std::vector<float> wobbleAmplitude;
    std::vector<double> health;
    std::vector<double> maxHealth;
    std::vector<Team> team;
    std::vector<std::uint8_t> alive;
    std::vector<Identity> identity;
    PLAYBENCH_STATE(x, y, pushX, pushY, radius, speed, approach, wobblePhase, wobbleStep,
                    wobbleAmplitude, health, maxHealth, team, alive, identity)

    int size() const { return static_cast<int>(x.size()); }
    Vec2 position(Row row) const { return {x[row], y[row]}; }
    void place(Row row, Vec2 position) {
        x[row] = position.x;
        y[row] = position.y;
    }
    bool isAlive(Row row) const { return row != nobody && alive[row] != 0; }
};

struct HandleSlot {
    Row row = nobody;
    std::uint32_t generation = 0;
    PLAYBENCH_STATE(row, generation)
};

struct Handles {
    std::vector<HandleSlot> slots;
    std::vector<int> unused;
    PLAYBENCH_STATE(slots, unused)
};

struct State;
struct World;

/// A living actor with every other field at its default.
Row addActor(State& state, Team team, Vec2 position);

/// Moves the last row into the gap.
void removeActor(World& world, Row row);

/// Makes the kit if need be, which may move all other kits.
Kit& kitOf(World& world, Row row);

} // namespace playbench::sim

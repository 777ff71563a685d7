#pragma once

#include "runtime/sim/api/event.h"
#include "runtime/sim/api/stat_explanation.h"

#include <optional>
#include <vector>

/// What the experiments of a Sandbox give.
namespace playbench::sim {

struct FightPlacement {
    /// Where the player aims from.
    Vec2 attacker;
    /// Where the enemies are held.
    Vec2 target;
};

/// A fight stops at this much work, which takes some tens of milliseconds.
constexpr std::size_t fightWorkLimit = 400'000;

struct Fight {
    /// The hits on enemies that have the same `source`, `attacker` and `hazard`.
    struct DamageSource {
        Event firstHit;
        int hits = 0;
        double damage = 0;
    };

    FightPlacement placement;
    int ticks = 0;
    /// Whether no enemy is left. If one is, the fight reached its limit of time or work.
    bool isOver = false;
    /// Whether another trial can go differently.
    bool isRandom = false;
    int deaths = 0;
    std::int64_t minions = 0;
    double damage = 0;
    std::vector<DamageSource> damageSources = {};
    /// Actors, shots and events, summed over the ticks.
    std::size_t work = 0;

    /// An enemy that vanishes ends the fight without losing it.
    bool isWon() const { return isOver && deaths > 0; }
};

/// The health to get through and the rewards for killing something at once, with all that scripts
/// spawn from it. Drops count at their average, and every coin and orb is picked up.
struct KillTotals {
    double health = 0;
    double xp = 0;
    double gold = 0;
    /// What the dropped items sell for.
    double itemValue = 0;
    double minions = 0;
    /// Whether play can bring more: minions come as a fight goes on, or too many came to follow.
    bool isOpenEnded = false;
    /// Whether minions come even if nothing dies: on arrival or by a timer, or by an enemy's moves.
    bool summonsUnprovoked = false;
    bool summonsByMoves = false;

    void add(const KillTotals& other, double times);
};

struct KillTrial {
    KillTotals totals;
    /// Spawns, kills and scripts, each of which takes about a microsecond.
    int work = 0;
    /// Whether another trial can go differently.
    bool isRandom = false;
    /// Whether it reached the limit on work.
    bool isCutShort = false;
};

/// A wave that starts in an empty level and in which nothing dies.
struct Crowding {
    /// The wave's own spawns, without bosses and minions.
    double spawns = 0;
    /// The second of combat at which `max_alive` first skips a spawn, if it does.
    std::optional<double> firstSkip;
};

/// The work that a spawn or a script costs in `Sandbox::playSpawning`.
constexpr int workOfASpawn = 400;

/// What some stacks of a status effect, all applied at once by the player, do to an enemy.
struct StatusTimeline {
    /// The damage so far at each tick, from that of the application to the last of the effect and
    /// of those that it leads to.
    std::vector<double> damage;
    /// The share of its speed that the enemy has at first.
    double speedShare = 1;
    /// In all.
    double stunSeconds = 0;
    /// When the enemy dies of it, if it does.
    std::optional<double> deathSecond = {};
    /// Whether it was still going on when the experiment stopped.
    bool isCutShort = false;
};

/// An effect that lasts longer is followed only this far.
constexpr int mostStatusSeconds = 120;

} // namespace playbench::sim

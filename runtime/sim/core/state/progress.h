#pragma once

#include "runtime/sim/core/state/objects.h"

#include <string>
#include <vector>

/// How far a run has come in its waves, quests and levels.

namespace playbench::sim {

struct WaveState {
    int number = 1;
    WavePhase phase = WavePhase::Waiting;
    /// Ticks played in this phase. Counting up lets a live edit of its length apply at once.
    int elapsed = 0;
    /// Ticks since the last group, at the director's pace; negative before the first.
    double sinceGroup = -1;
    /// The enemies of this wave that have appeared, apart from bosses.
    int came = 0;
    bool bossesCame = false;
    /// Over the whole run: enemies that appeared, and those that `max_alive` held back.
    std::int64_t spawned = 0;
    std::int64_t skipped = 0;
    PLAYBENCH_STATE(number, phase, elapsed, sinceGroup, came, bossesCame, spawned, skipped)
};

struct ObjectiveProgress {
    std::string objective;
    int count = 0;
    PLAYBENCH_STATE(objective, count)
};

/// A quest that has been started.
struct QuestState {
    Ref<content::QuestDef> quest;
    bool complete = false;
    std::vector<ObjectiveProgress> progress = {};
    PLAYBENCH_STATE(quest, complete, progress)
};

/// A pickup that waits in a level which the players have left.
struct LeftPickup {
    Ref<content::LevelDef> level;
    Pickup pickup;

    PLAYBENCH_STATE(level, pickup)
};

/// A lasting enemy that waits in a level which the players have left.
struct LeftEnemy {
    Ref<content::LevelDef> level;
    Ref<content::EnemyDef> enemy;
    Vec2 position;
    double healthFactor = 1;
    double scaleFactor = 1;

    PLAYBENCH_STATE(level, enemy, position, healthFactor, scaleFactor)
};

/// The way out of a level, while the picture fades.
struct LevelTransition {
    Ref<content::LevelDef> to = {};
    std::string spawn = {};
    Vec2 facing;
    int endsAt = 0;
    bool isToNextFloor = false;
    PLAYBENCH_STATE(to, spawn, facing, endsAt, isToNextFloor)

    bool isUnderway() const { return to || isToNextFloor; }
};

struct LevelState {
    /// Empty for the mode's.
    Ref<content::LevelDef> record;
    Vec2 start;
    /// Sorted keys of the entities, of any level, that have done what they do once.
    std::vector<std::uint64_t> spent;
    /// Sorted: a trigger area's key plus the number of a player who is in it.
    std::vector<std::uint64_t> visits;

    LevelTransition transition;
    /// The tick at which the last transition ended; 0 before the first.
    int arrivedAt = 0;
    std::vector<LeftPickup> left;

    /// The floor that has been reached, and whether play is on it.
    int floor = 0;
    bool isOnFloor = false;
    std::vector<LeftEnemy> leftEnemies;
    PLAYBENCH_STATE(record, start, spent, visits, transition, arrivedAt, left, floor, isOnFloor,
                    leftEnemies)
};

} // namespace playbench::sim

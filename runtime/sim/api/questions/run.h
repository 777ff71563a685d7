#pragma once

#include "runtime/sim/api/simulation.h"
#include "runtime/sim/api/stat_explanation.h"

#include <string>

/// What the rules make of a run as it stands. Asking changes nothing. A tool that needs a rule asks
/// here, and never works it out again from the frame.

namespace playbench::sim {

/// Where a handle's body is in the frame; `nobody` once it has been removed.
Row rowOf(const Simulation& simulation, Handle handle);

/// The nearest living enemy within `range` that no wall hides, or nobody.
Row nearestEnemy(const Simulation& simulation, Vec2 from, float range);

/// Whether a living player has an enemy in sight within `range`.
bool seesEnemy(const Simulation& simulation, int player, float range);

/// Whether enemies go for this living body on the players' side.
bool isTarget(const Simulation& simulation, Row row);

/// The one that an enemy at `from` would go for, or nobody.
Row nearestTarget(const Simulation& simulation, Vec2 from);

/// A body's centre, or the point of a wall that is nearest.
Vec2 nearestPointOf(const Simulation& simulation, Row row, Vec2 from);

/// The entity that a wall to defend stands for; null for any other body.
const PlacedEntity* wallOf(const Simulation& simulation, Row row);

/// The wall to defend that has the least health, or nobody.
Row weakestWall(const Simulation& simulation);

/// Whether an enemy belongs to the level, and so does not leave with its wave.
bool staysUntilKilled(const Simulation& simulation, Row row);

/// The living enemies, apart from the level's guards that nobody has met yet.
int activeEnemyCount(const Simulation& simulation);

double statOf(const Simulation& simulation, Row row, Ref<content::StatDef> stat);

/// Where a stat's value comes from.
StatExplanation explainStat(const Simulation& simulation, Row row, Ref<content::StatDef> stat);

/// Whether anything that the body is or holds has the tag.
bool hasTag(const Simulation& simulation, Row row, const std::string& tag);

/// Whether the body is below the maximum level, and has a slot if the source is new to it.
bool canGain(const Simulation& simulation, Row row, Source source);

/// Whether the body has a weapon that waits for Attack.
bool attacksByHand(const Simulation& simulation, Row row);

/// Whether the player is alive, in play and has no open offer.
bool canAct(const Simulation& simulation, int player);

/// The NPC that `Interact` would speak to, or null.
const PlacedEntity* npcInReach(const Simulation& simulation, Row body);

/// Whether a chest or gate has been opened, or what happens once has happened.
bool isSpent(const Simulation& simulation, const PlacedEntity& placed);

/// Whether an exit that names no level can be taken.
bool isWayDownOpen(const Simulation& simulation);

/// The position, or the nearest one that is `margin` inside the level's edge.
Vec2 insideLevel(const Simulation& simulation, Vec2 position, float margin);

/// Of the objective at a position in the quest's list, up to its target. 0 before the quest starts.
int progressOf(const Simulation& simulation, Ref<content::QuestDef> quest, std::size_t objective);

/// What would give a new player all that this one has now.
HeadStart headStartOf(const Simulation& simulation, int player);

/// The few values of the frame that statistics read at every tick, at far less than a frame's cost.
struct RunTotals {
    int wave = 1;
    /// As in WaveView.
    int waveReached = 1;
    int floor = 0;
    int livingEnemies = 0;
    std::int64_t skippedSpawns = 0;
    /// The first player's.
    int level = 1;
    int gold = 0;
};

RunTotals totalsOf(const Simulation& simulation);

/// Lets a formula or a condition read the run, as a script of that body would: `formula(context)`.
class RunContext final : public script::Context {
public:
    struct Arguments {
        Row self = nobody;
        /// Of the record that the formula belongs to.
        int level = 1;
        /// For a shop's formulas.
        double base = 0;
        int rerolls = 0;
    };

    RunContext(const Simulation& simulation, Arguments arguments)
        : simulation_(simulation), arguments_(arguments) {}

    double variable(script::Variable variable, script::Subject subject) const override;
    double stat(const script::Mention& stat, script::Subject subject) const override;
    bool ask(script::Question question, const script::Mention& about,
             script::Subject subject) const override;

private:
    const Simulation& simulation_;
    Arguments arguments_;
};

} // namespace playbench::sim

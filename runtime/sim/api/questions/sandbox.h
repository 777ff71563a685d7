#pragma once

#include "runtime/content/engine_stats.h"
#include "runtime/sim/api/questions/experiment_results.h"
#include "runtime/sim/api/simulation.h"

#include <memory>
#include <optional>

namespace playbench::sim {

class SandboxRun;

/// An enemy as it spawns in one wave, with or without an elite modifier.
struct EnemyVariant {
    Ref<content::EnemyDef> enemy;
    int wave = 1;
    Ref<content::EliteDef> elite = {};
};

/// Answers "what would happen if" by playing experiments with the simulation's own systems.
///
/// Each experiment begins from the same state: the player as the run starts, alone in the level.
/// The player cannot be hurt and gains no level, and the run never ends. Enemies spawn in the
/// middle of their speed variation.
///
/// `trial`, from 0, chooses the random streams, so the same trial gives the same result. Work is
/// counted in steps rather than time, so a limit on it gives the same result on every machine.
class Sandbox {
public:
    /// The number of different trials. Together they cover a script's first random draw evenly.
    static constexpr int trials = 128;

    /// The set-up must name a character.
    static Result<Sandbox> open(const content::ContentPtr& content, RunSetup setup);

    Sandbox(Sandbox&& other) noexcept;
    Sandbox& operator=(Sandbox&& other) noexcept;
    ~Sandbox();

    const content::Content& content() const;
    Ref<content::ModeDef> mode() const;
    const content::ModeDef& rules() const { return content()[mode()]; }
    Ref<content::CharacterDef> character() const;

    /// The starting state at a wave, for the questions in `questions/run.h`. The next experiment
    /// changes it.
    const Simulation& runAtWave(int number);
    /// Puts a wave of any table in the place of wave `number`, until another number is played.
    void overrideWave(const content::WaveDef& wave, int number);

    /// An enemy's stat once its `gain` triggers have run, within the bounds that play keeps.
    double measureStat(const EnemyVariant& variant, content::EngineStat stat);
    /// The same with where it comes from.
    StatExplanation explainStat(const EnemyVariant& variant, content::EngineStat stat);

    /// The character and its defenders attack an enemy that is held still, until it and all that
    /// it spawns are dead.
    Fight fight(const EnemyVariant& variant, const FightPlacement& placement, int trial);
    /// Trial 0 of that fight, in the placement that suits their weapons best.
    Fight bestFight(const EnemyVariant& variant);

    /// Kills an enemy at once, and then all that scripts spawn from it.
    KillTrial kill(const EnemyVariant& variant, int trial, int workLimit);
    /// Runs the triggers of the mode, the level and the character through a wave that lasts
    /// `ticks`, and kills at once whatever they spawn.
    KillTrial playWaveTriggers(int wave, int ticks, int trial, int workLimit);
    /// What each player gets for outliving a wave.
    int clearGoldAt(int wave);

    /// Plays only a wave's spawning and the scripts that need no fight, so nothing dies. It takes
    /// its work out of `workLeft`. Empty if that runs out, or if no waves come in the level.
    std::optional<Crowding> playSpawning(const content::WaveDef& wave, int number, int trial,
                                         std::int64_t& workLeft);

    /// Applies stacks of a status effect to an enemy that nobody attacks. An immortal enemy's
    /// health is refilled before anything can hurt it.
    StatusTimeline playStatus(Ref<content::StatusEffectDef> status, int stacks,
                              Ref<content::EnemyDef> enemy, bool isImmortal);

private:
    explicit Sandbox(std::unique_ptr<SandboxRun> run);

    std::unique_ptr<SandboxRun> run_;
};

} // namespace playbench::sim

#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::forecast {

using content::Ref;

struct Specimen {
    Ref<content::EnemyDef> enemy;
    int wave = 1;
    Ref<content::EliteDef> elite = {};
};

/// A real run to try things out in, again and again from one start: the player as the run begins,
/// alone on the field. The player cannot be hurt and gains no level, and the run never ends.
class Rehearsal {
public:
    /// Takes differ in their luck, and together spread evenly over a script's first roll.
    static constexpr int takes = 128;

    /// The set-up must name a character.
    static Result<Rehearsal> open(const content::ContentPtr& content, sim::RunSetup setup);

    sim::World& world() { return *world_; }
    const sim::World& world() const { return *world_; }
    sim::Row body() const { return sim::rowOf(*world_, world_->players.front().body); }

    /// Goes back to the start, at wave `number`. The wave itself spawns nothing.
    sim::World& begin(int number, int take = 0);
    /// Puts a wave of any table in the place of wave `number`, until another number is played.
    void substitute(const content::WaveDef& wave, int number);

    /// Spawns an enemy in the middle of its speed variation, and leaves its scripts queued.
    sim::Row spawn(const Specimen& specimen, Vec2 position);
    /// Runs the queued scripts as a tick of their own, and returns how many there were. Past
    /// `allowance` more scripts, or as many spawns, they reach a limit as they would in play.
    int runScripts(int allowance = 4096);
    /// Plays a whole tick.
    void step();

private:
    explicit Rehearsal(sim::Simulation simulation);

    sim::Simulation simulation_;
    sim::World* world_;
    sim::State start_;
};

} // namespace playbench::forecast

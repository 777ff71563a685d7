#pragma once

#include "runtime/forecast/derived.h"
#include "runtime/sim/actors/stats.h"

namespace playbench::forecast {

using content::Ref;

struct Specimen {
    Ref<content::EnemyDef> enemy;
    int wave = 1;
    Ref<content::EliteDef> elite = {};
};

/// A world that never ticks. Enemies are spawned into it, measured and taken out again.
class Probe {
public:
    /// The set-up must name a character.
    static Result<Probe> open(content::ContentPtr content, const sim::RunSetup& setup);

    const sim::World& world() const { return *world_; }
    const sim::World& worldAt(int wave);

    /// For an enemy in the middle of its speed variation.
    Derived explain(const Specimen& specimen, content::EngineStat stat);
    double measure(const Specimen& specimen, content::EngineStat stat);

    /// In seconds, if every attack of the player's lands and critical hits come at their rate.
    /// Infinite for a player who deals no damage.
    Derived timeToKill(const Specimen& specimen);

private:
    explicit Probe(std::unique_ptr<sim::World> world) : world_(std::move(world)) {}

    /// Replaces the last one.
    sim::Row place(const Specimen& specimen);

    std::unique_ptr<sim::World> world_;
    sim::Row placed_ = sim::nobody;
};

} // namespace playbench::forecast

#pragma once

#include "runtime/forecast/derived.h"
#include "runtime/forecast/rehearsal.h"
#include "runtime/sim/core/stats.h"

namespace playbench::forecast {

/// Spawns enemies into a rehearsal, and measures them.
class Probe {
public:
    /// The set-up must name a character.
    static Result<Probe> open(const content::ContentPtr& content, const sim::RunSetup& setup);

    Rehearsal& rehearsal() { return rehearsal_; }
    const sim::World& world() const { return rehearsal_.world(); }
    const sim::World& worldAt(int wave) { return rehearsal_.begin(wave); }

    /// For an enemy in the middle of its speed variation, once its `gain` triggers have run.
    Derived explain(const Specimen& specimen, content::EngineStat stat);
    double measure(const Specimen& specimen, content::EngineStat stat);

    /// The seconds until the enemy and all that it spawns are dead. The character and its defenders
    /// really fight it, while it is held at the distance that suits their weapons best. Luck is
    /// averaged over several fights. A fight that goes on too long gives a lower bound, and one
    /// that kills nothing and deals no damage gives infinity.
    Derived timeToKill(const Specimen& specimen);

private:
    explicit Probe(Rehearsal rehearsal) : rehearsal_(std::move(rehearsal)) {}

    /// Replaces the last one.
    sim::Row place(const Specimen& specimen);

    Rehearsal rehearsal_;
};

} // namespace playbench::forecast

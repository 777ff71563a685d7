#pragma once

#include "runtime/sim/api/simulation.h"
#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// The way from a Simulation to its World, for the answers to questions and for the simulation's
/// own tests.
struct WorldAccess {
    static const World& of(const Simulation& simulation);
    static World& of(Simulation& simulation);
};

inline const World& worldOf(const Simulation& simulation) {
    return WorldAccess::of(simulation);
}

/// The next `frame()` is made anew, so call this again after a frame has been read.
inline World& worldOf(Simulation& simulation) {
    return WorldAccess::of(simulation);
}

} // namespace playbench::sim

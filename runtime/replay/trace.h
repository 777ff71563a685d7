#pragma once

#include "runtime/sim/api/simulation.h"

#include <array>

namespace playbench::replay {

/// A digest of what happened in a run, in the content's terms: ticks, events, record ids, and
/// rounded places and amounts. It does not depend on the layout of the state, on slots or on the
/// order of a list, so a change to the code that leaves play alone leaves the trace alone.
///
/// Recordings store it. Never change what goes into a part; add a part instead.
class Trace {
public:
    static constexpr std::array<std::string_view, 8> partNames = {
        "events", "progress", "players", "bodies", "shots", "hazards", "pickups", "offers"};
    using Parts = std::array<std::uint64_t, partNames.size()>;

    /// Call it after the start, and after every step and command.
    void observe(const sim::Simulation& simulation);

    /// All events so far, and the run as it stands now.
    Parts parts(const sim::Simulation& simulation) const;

    /// One number for the whole run so far: the parts as of now, and of every second before.
    std::uint64_t digest(const sim::Simulation& simulation) const;

private:
    std::uint64_t events_ = 0;
    std::uint64_t seconds_ = 0;
    int tick_ = 0;
};

} // namespace playbench::replay

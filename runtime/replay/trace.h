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

    /// Each event of the run must come here once.
    void add(const content::Content& all, std::span<const sim::Event> events);

    /// All events so far, and the run as it stands now.
    Parts parts(const sim::Simulation& simulation) const;

private:
    std::uint64_t events_ = 0;
};

} // namespace playbench::replay

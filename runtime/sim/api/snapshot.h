#pragma once

#include "runtime/sim/api/simulation.h"

#include <optional>
#include <string>

namespace playbench::replay {

/// A run at one moment, without caches. It is for the process that took it, not a file format.
struct Snapshot {
    std::uint64_t contentVersion = 0;
    std::string bytes;
};

Snapshot takeSnapshot(const sim::Simulation& simulation);

/// The simulation must have played the snapshot's content version, at its start or by live edits.
Status restore(sim::Simulation& simulation, const Snapshot& snapshot);

/// Covers every field of the state, and nothing of the content.
std::uint64_t stateHash(const sim::Simulation& simulation);

/// The path of the first field that differs, such as "players[0].gold".
std::optional<std::string> firstDifference(const sim::Simulation& left,
                                           const sim::Simulation& right);

/// The path of the first number that is infinite or not a number.
std::optional<std::string> firstNonFinite(const sim::Simulation& simulation);

/// The state in parts, such as "players" and "actors.x", and a hash of each.
std::vector<std::string> partNames();
std::vector<std::uint64_t> partHashes(const sim::Simulation& simulation);

} // namespace playbench::replay

#pragma once

#include "runtime/sim/api/simulation.h"

#include <optional>
#include <string>

namespace playbench::sim {

/// A run at one moment, without caches. It is for the process that took it, not a file format.
struct Snapshot {
    /// A version of the content is freed once neither a run nor a snapshot holds it.
    content::ContentPtr content;
    std::string bytes;
};

Snapshot takeSnapshot(const Simulation& simulation);

/// Puts back the state and the content. The events so far are dropped, and their numbers go on.
Status restore(Simulation& simulation, const Snapshot& snapshot);

/// Covers every field of the state, and nothing of the content. It changes with the layout of the
/// state, so it only compares runs of one version. A replay::Trace compares versions.
std::uint64_t stateHash(const Simulation& simulation);

/// The path of the first field that differs, such as "players[0].gold".
std::optional<std::string> firstDifference(const Simulation& left, const Simulation& right);

/// The path of the first number that is infinite or not a number.
std::optional<std::string> firstNonFinite(const Simulation& simulation);

} // namespace playbench::sim

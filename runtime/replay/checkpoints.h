#pragma once

#include "runtime/replay/recording.h"
#include "runtime/replay/trace.h"

/// Making the checkpoints of a recording, and comparing a replay with them.

namespace playbench::replay {

/// The parts of the checkpoints that this version makes: those of a Trace, and "commands".
std::vector<std::string> checkpointParts();

/// Adds an entry to the digest of the entries before it. Even one that has no effect counts, so
/// that no change to a recording goes unseen.
std::uint64_t digestWith(std::uint64_t digest, const Entry& entry);

Checkpoint checkpointOf(const sim::Simulation& simulation, const Trace& trace,
                        std::uint64_t commands);

/// Empty if the replay, whose own checkpoint is `played`, agrees with one that was recorded with
/// these parts. Otherwise the parts that differ, as far as that can be told. A part that only one
/// of the two versions knows is passed over.
std::optional<std::vector<std::string>>
differingParts(const sim::Simulation& simulation, const Checkpoint& played,
               const Checkpoint& recorded, const std::vector<std::string>& recordedParts);

} // namespace playbench::replay

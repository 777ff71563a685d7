#pragma once

#include "runtime/sim/api/simulation.h"

#include <optional>
#include <string>
#include <vector>

namespace playbench::replay {

/// A command, and the tick at which the run stood when it was sent.
struct Entry {
    int tick = 0;
    sim::Command command;
};

/// The state just after a step, in brief.
struct Checkpoint {
    int tick = 0;
    /// Of all the state, and of the commands so far.
    std::uint64_t hash = 0;
    /// Four hexadecimal digits for each of the recording's parts, which only serve to name what
    /// differs.
    std::string parts = {};
};

struct Note {
    int tick = 0;
    /// How many commands had been sent, since several can share a tick.
    int commands = 0;
    std::string text = {};
    /// A PNG file, or nothing.
    std::string screenshot = {};
};

/// All that it takes to play a run again.
struct Recording {
    std::string engineVersion;
    int simulationVersion = sim::version;
    /// As the run began. Live edits are commands.
    std::vector<content::ResolvedRecord> content;
    sim::RunSetup setup;
    std::vector<Entry> commands;
    std::vector<std::string> partNames;
    std::vector<Checkpoint> checkpoints;
    std::vector<Note> notes;
    int endTick = 0;
    /// After the last command. A run that was cut off by a crash has none.
    std::optional<Checkpoint> ending;
};

} // namespace playbench::replay

#pragma once

#include "runtime/base/limits.h"
#include "runtime/sim/api/simulation.h"

#include <optional>
#include <string>
#include <vector>

namespace playbench::replay {

/// A player's input, which goes into every step until their next one.
struct SetInput {
    int player = 0;
    sim::Input input;
};

/// The kinds of cheat, by the names that recordings give them. A recording's digest holds the
/// position in this list, so a new one goes at its end.
constexpr auto cheatNames = std::to_array<std::pair<sim::Cheat::Kind, std::string_view>>(
    {{sim::Cheat::Kind::Act, "act"},
     {sim::Cheat::Kind::Invulnerable, "invulnerable"},
     {sim::Cheat::Kind::KillAll, "kill_all"},
     {sim::Cheat::Kind::GoToWave, "go_to_wave"},
     {sim::Cheat::Kind::GoToFloor, "go_to_floor"},
     {sim::Cheat::Kind::GoToLevel, "go_to_level"},
     {sim::Cheat::Kind::SetQuest, "set_quest"}});

/// Its position in `cheatNames`.
std::size_t codeOf(sim::Cheat::Kind kind);

/// Anything that a person or a bot does to a run.
using Action = std::variant<SetInput, sim::Command>;

/// An action, and the tick at which the run stood when it was sent.
struct Entry {
    int tick = 0;
    Action action;

    /// Null unless it is a command of that kind.
    template <class Kind>
    const Kind* as() const {
        return std::get_if<Kind>(std::get_if<sim::Command>(&action));
    }
};

/// Calls `visit` with the SetInput or the kind of command that the action holds.
template <class Visit>
auto visitAction(const Action& action, Visit visit) {
    const auto* command = std::get_if<sim::Command>(&action);
    return command != nullptr ? std::visit(visit, *command) : visit(std::get<SetInput>(action));
}

/// Every player's input, as the latest SetInput left it.
using HeldInputs = std::array<sim::Input, limits::players>;

/// Holds an input for the steps to come, or applies a command.
Status send(const Action& action, sim::Simulation& simulation, HeldInputs& inputs);

/// A digest of the run's Trace, taken just after a step.
struct Checkpoint {
    int tick = 0;
    /// Of all its parts, and of the commands so far.
    std::uint64_t hash = 0;
    /// Four hexadecimal digits for each of the recording's parts, which only serve to name what
    /// differs.
    std::string parts = {};

    friend bool operator==(const Checkpoint&, const Checkpoint&) = default;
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
    /// What each checkpoint's `parts` stand for.
    std::vector<std::string> partNames;
    std::vector<Checkpoint> checkpoints;
    std::vector<Note> notes;
    int endTick = 0;
    /// After the last command. A run that was cut off by a crash has none.
    std::optional<Checkpoint> ending;
};

} // namespace playbench::replay

#pragma once

#include "runtime/base/result.h"
#include "runtime/sim/api/command.h"
#include "runtime/sim/api/event.h"
#include "runtime/sim/api/frame.h"
#include "runtime/sim/api/setup.h"

#include <memory>
#include <span>
#include <utility>

namespace playbench::sim {

/// Raised whenever the same content, set-up, inputs and commands give another trace.
constexpr int version = 2;

/// A run: a pure function of content, set-up, inputs and commands, at 60 ticks a second.
///
/// `step` and `apply` go in. A frame, events and the answers in `questions/run.h` come out.
class Simulation {
public:
    static Result<Simulation> start(content::ContentPtr content, const RunSetup& setup);

    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(Simulation&& other) noexcept;
    ~Simulation();

    /// Plays one tick, unless an offer is open or the run is over. `inputs` is by player, and a
    /// player past its end goes on with their last input.
    void step(std::span<const Input> inputs = {});

    /// Takes effect at once. A refused command changes nothing.
    Status apply(const Command& command);
    /// The same, but refused unless the run stands at the command's tick.
    Status apply(const StampedCommand& stamped);

    /// What can be seen now. It is valid until the next step, command or restore.
    const Frame& frame() const;

    /// The events from that number on, as far as they are still kept: always those of the last step
    /// and of the commands before and after it, and the newest `keptEvents`. Valid as the frame is.
    std::span<const Event> eventsSince(std::uint64_t number) const;
    /// The number that the next event will have.
    std::uint64_t eventCount() const;

    /// These are in the frame too, but cost nothing to read at every tick.
    const content::ContentPtr& content() const;
    int playerCount() const;
    int tick() const;
    Outcome outcome() const;
    std::span<const Offer> offers() const;
    /// The offer that the player has to answer next, or null.
    const Offer* offerOf(int player) const;

private:
    friend struct WorldAccess;
    struct Run;

    explicit Simulation(std::unique_ptr<Run> run);

    std::unique_ptr<Run> run_;
};

/// One reader's place among a simulation's events. A reader that reads at every step misses none.
class EventReader {
public:
    /// What has happened since the last call.
    std::span<const Event> read(const Simulation& simulation) {
        return simulation.eventsSince(std::exchange(next_, simulation.eventCount()));
    }

    /// Passes over what has happened so far.
    void skip(const Simulation& simulation) { next_ = simulation.eventCount(); }

private:
    std::uint64_t next_ = 0;
};

} // namespace playbench::sim

#pragma once

#include "runtime/replay/chronicle.h"
#include "runtime/replay/recording.h"
#include "runtime/replay/trace.h"
#include "runtime/sim/api/snapshot.h"

#include <functional>

namespace playbench::replay {

/// The first place at which a replay did not do what was recorded.
struct Divergence {
    int tick = 0;
    /// Of a Trace, such as "bodies". "commands" means that the commands are not those which were
    /// played.
    std::vector<std::string> parts;
};

/// A run that records itself, and can go back to any moment of its past and on from there.
class Playthrough {
public:
    enum class Memory : std::uint8_t {
        RecordingOnly, ///< For batches: it cannot seek, and has no chronicle.
        Everything,
    };
    /// Is shown the run after each step and command, with their events, the first time that it is
    /// played.
    using Observer = std::function<void(const sim::Simulation&, std::span<const sim::Event>)>;

    static Result<Playthrough> start(content::ContentPtr content, const sim::RunSetup& setup,
                                     Memory memory = Memory::Everything);
    /// Plays it through to its end, or as far as it goes. It opens even if it diverges.
    static Result<Playthrough> open(Recording recording, Memory memory = Memory::Everything,
                                    const Observer& observer = {});
    /// Goes on from a simulation whose start it has not seen, so its recording cannot be played.
    explicit Playthrough(sim::Simulation simulation, Memory memory = Memory::Everything);

    const sim::Simulation& simulation() const { return simulation_; }
    const Recording& recording() const { return recording_; }
    std::span<const Entry> commandsSoFar() const {
        return std::span(recording_.commands).first(next_);
    }
    /// Notes the present state as the recording's ending, unless it is in the past.
    void seal();
    const Chronicle& chronicle() const { return chronicle_; }
    const std::optional<Divergence>& divergence() const { return divergence_; }
    /// Changes whenever the recording does other than by growing.
    int revision() const { return revision_; }
    /// How often taking over has forgotten what came after.
    int branch() const { return branch_; }
    std::size_t snapshotBytes() const { return snapshotBytes_; }

    int firstTick() const { return keyframes_.front().tick; }
    /// The last tick that can be gone to.
    int endTick() const { return end_; }
    bool isInThePast() const { return simulation_.tick() < end_ || isDue(end_); }

    /// The inputs that the next step would be given.
    const HeldInputs& inputs() const { return inputs_; }

    /// Takes over first, unless the action is refused.
    Status apply(const Action& action);
    /// In the past, it plays what was recorded.
    void step();
    /// To the tick, with its commands up to the first choice, or else with exactly `commands` of
    /// all.
    void seek(int tick, std::optional<int> commands = {});
    /// Forgets what came after the present moment.
    void takeOver();
    void addNote(std::string text, std::string screenshot);

private:
    struct Keyframe {
        int tick = 0;
        std::size_t next = 0;
        std::uint64_t digest = 0;
        HeldInputs inputs;
        sim::Snapshot snapshot;
    };

    bool isDue(int tick) const {
        return next_ < recording_.commands.size() && recording_.commands[next_].tick <= tick;
    }
    Checkpoint checkpoint() const;
    void check(const Checkpoint& recorded, const Checkpoint& played);
    void adoptOwnCheckpoints();
    std::string descriptionOf(const Action& action) const;
    void replayCommand();
    void replayTick();
    void observe(const std::string& description);
    void afterStep();
    void keepKeyframe();

    sim::Simulation simulation_;
    Memory memory_;
    Recording recording_;
    HeldInputs inputs_ = {};
    sim::EventReader events_;
    /// As of the end, and as of the start and each step and command, for taking over in the past.
    Trace trace_;
    std::vector<Trace> traces_;
    /// Those that this version made while it played an opened recording. They replace the recorded
    /// ones, which may be another version's, once the run is played on.
    std::optional<std::vector<Checkpoint>> ownCheckpoints_;
    Chronicle chronicle_;
    std::optional<Divergence> divergence_;
    /// The commands that have been sent by the present moment, and their hash.
    std::size_t next_ = 0;
    std::uint64_t digest_ = 0;
    int end_ = 0;
    int revision_ = 0;
    int branch_ = 0;
    /// Set while a recording is played for the first time.
    const Observer* scanning_ = nullptr;
    std::vector<Keyframe> keyframes_;
    int keyframeTicks_ = 300;
    std::size_t snapshotBytes_ = 0;
};

} // namespace playbench::replay

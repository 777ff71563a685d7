#pragma once

#include "runtime/replay/recording.h"
#include "runtime/replay/run_log.h"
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
        RecordingOnly, ///< For batches: it cannot seek, and has no run log.
        Everything,
    };
    /// Called at the start and after each step and command while `open` plays the recording.
    using Observer = std::function<void(const sim::Simulation&, std::span<const sim::Event>)>;

    static Result<Playthrough> start(content::ContentPtr content, const sim::RunSetup& setup,
                                     Memory memory = Memory::Everything);
    /// Plays it through to its end, or as far as it goes. It opens even if it diverges.
    static Result<Playthrough> open(Recording recording, Memory memory = Memory::Everything,
                                    const Observer& observer = {});
    /// Wraps a simulation that is already under way. Its recording has no start, and cannot be
    /// opened.
    explicit Playthrough(sim::Simulation simulation, Memory memory = Memory::Everything);

    const sim::Simulation& simulation() const { return simulation_; }
    const Recording& recording() const { return recording_; }
    std::span<const Entry> commandsSoFar() const {
        return std::span(recording_.commands).first(commandsSent_);
    }
    /// Gives the recording its final checkpoint, unless the run is in the past or has diverged.
    void seal();
    const RunLog& runLog() const { return runLog_; }
    const std::optional<Divergence>& divergence() const { return divergence_; }
    /// Counts the changes to the recording other than appending, after which a file is written
    /// anew.
    int revision() const { return revision_; }
    /// How often `takeOver` has cut the recording short.
    int branch() const { return branch_; }
    std::size_t snapshotBytes() const { return snapshotBytes_; }

    int firstTick() const { return keyframes_.front().tick; }
    /// The last tick that can be gone to.
    int endTick() const { return end_; }
    bool isInThePast() const { return simulation_.tick() < end_ || isDue(end_); }

    /// The inputs that the next step would be given.
    const HeldInputs& inputs() const { return inputs_; }

    /// Sends and records it. In the past it also takes over, unless the action is refused.
    Status apply(const Action& action);
    /// In the past, it plays what was recorded.
    void step();
    /// Goes to the tick, and sends its commands up to the first choice, so that the offer shows.
    /// With `commands`, it stops once that many of the whole recording's have been sent.
    void seek(int tick, std::optional<int> commands = {});
    /// Drops the recording after the present moment, so that live play goes on from here.
    void takeOver();
    void addNote(std::string text, std::string screenshot);

private:
    struct Keyframe {
        int tick = 0;
        std::size_t commandsSent = 0;
        std::uint64_t commandDigest = 0;
        HeldInputs inputs;
        sim::Snapshot snapshot;
    };

    bool isDue(int tick) const {
        return commandsSent_ < recording_.commands.size() &&
               recording_.commands[commandsSent_].tick <= tick;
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
    /// As of the recording's end, wherever the run stands.
    Trace trace_;
    /// As of the start and of each step and command, for taking over in the past.
    std::vector<Trace> traces_;
    /// The checkpoints that `open` computed. Once the run is played on, they replace the recorded
    /// ones, which may be another version's.
    std::optional<std::vector<Checkpoint>> ownCheckpoints_;
    RunLog runLog_;
    std::optional<Divergence> divergence_;
    /// The commands that have been sent by the present moment, and their hash.
    std::size_t commandsSent_ = 0;
    std::uint64_t commandDigest_ = 0;
    int end_ = 0;
    int revision_ = 0;
    int branch_ = 0;
    /// Set only while `open` plays the recording.
    const Observer* openingObserver_ = nullptr;
    std::vector<Keyframe> keyframes_;
    int keyframeTicks_ = 300;
    std::size_t snapshotBytes_ = 0;
};

} // namespace playbench::replay

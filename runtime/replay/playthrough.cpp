#include "runtime/replay/playthrough.h"

#include "runtime/base/limits.h"
#include "runtime/base/ticks.h"
#include "runtime/replay/checkpoints.h"

#include <algorithm>
#include <cassert>

namespace playbench::replay {

namespace {

constexpr int checkTicks = ticksPerSecond;

/// As a file holds it: a choice answers whichever offer is open. So a recording plays the same from
/// memory as from its file, even on other content, where offers are numbered otherwise.
Action asRecorded(Action action) {
    if (auto* choice = std::get_if<sim::Choose>(std::get_if<sim::Command>(&action))) {
        choice->offer = 0;
    }
    return action;
}

} // namespace

Playthrough::Playthrough(sim::Simulation simulation, Memory memory)
    : simulation_(std::move(simulation)), memory_(memory), end_(simulation_.tick()) {
    recording_.engineVersion = PLAYBENCH_VERSION;
    recording_.partNames = checkpointParts();
    recording_.endTick = end_;
    observe({});
    if (memory_ == Memory::Everything) {
        keepKeyframe();
    }
}

Result<Playthrough> Playthrough::start(content::ContentPtr content, const sim::RunSetup& setup,
                                       Memory memory) {
    std::vector<content::ResolvedRecord> records = content->records();
    // A replay loads these records afresh. Edited content has other slots, and so another
    // state hash, so the run must start from a fresh load too.
    auto loaded = content->isEdited() ? content::Content::load(records) : std::move(content);
    auto simulation = loaded ? sim::Simulation::start(*loaded, setup) : loaded.error();
    if (!simulation) {
        return simulation.error();
    }
    Playthrough run(std::move(*simulation), memory);
    run.recording_.content = std::move(records);
    run.recording_.setup = setup;
    return run;
}

Result<Playthrough> Playthrough::open(Recording recording, Memory memory,
                                      const Observer& observer) {
    const auto content = content::Content::load(recording.content);
    auto simulation = content ? sim::Simulation::start(*content, recording.setup) : content.error();
    if (!simulation) {
        return simulation.error();
    }
    Playthrough run(std::move(*simulation), memory);
    run.recording_ = std::move(recording);
    run.end_ = std::max(run.end_, run.recording_.endTick);
    run.openingObserver_ = &observer;
    run.ownCheckpoints_.emplace();
    if (observer) {
        observer(run.simulation_, run.simulation_.eventsSince(0));
    }
    while (run.isInThePast()) {
        run.replayTick();
    }
    if (run.recording_.ending) {
        run.check(*run.recording_.ending, run.checkpoint());
    }
    run.openingObserver_ = nullptr;
    return run;
}

void Playthrough::seal() {
    if (!isInThePast() && !divergence_) {
        adoptOwnCheckpoints();
        recording_.ending = checkpoint();
    }
}

Status Playthrough::apply(const Action& action) {
    const std::string description = descriptionOf(action);
    const bool takesOver = isInThePast() || divergence_;
    events_.skip(simulation_);
    Status status = send(action, simulation_, inputs_);
    if (status) {
        if (takesOver) {
            takeOver();
        }
        adoptOwnCheckpoints();
        recording_.ending.reset();
        commandDigest_ = digestWith(commandDigest_, recording_.commands.emplace_back(Entry{
                                                        simulation_.tick(), asRecorded(action)}));
        ++commandsSent_;
        observe(description);
    }
    return status;
}

void Playthrough::step() {
    if (isInThePast()) {
        return replayTick();
    }
    if (divergence_) {
        takeOver();
    }
    events_.skip(simulation_);
    simulation_.step(inputs_);
    if (simulation_.tick() == end_) {
        return;
    }
    adoptOwnCheckpoints();
    end_ = simulation_.tick();
    recording_.endTick = end_;
    recording_.ending.reset();
    afterStep();
    if (end_ % checkTicks == 0) {
        recording_.checkpoints.push_back(checkpoint());
    }
}

void Playthrough::seek(int tick, std::optional<int> commands) {
    tick = std::clamp(tick, keyframes_.front().tick, end_);
    const Keyframe& keyframe =
        *std::prev(std::ranges::upper_bound(keyframes_, tick, {}, &Keyframe::tick));
    if (simulation_.tick() >= tick || simulation_.tick() < keyframe.tick) {
        [[maybe_unused]] const Status restored = sim::restore(simulation_, keyframe.snapshot);
        assert(restored);
        commandsSent_ = keyframe.commandsSent;
        commandDigest_ = keyframe.commandDigest;
        inputs_ = keyframe.inputs;
    }
    while (simulation_.tick() < tick && isInThePast()) {
        replayTick();
    }
    const auto isWanted = [&] {
        return commands ? std::cmp_less(commandsSent_, *commands)
                        : tick == end_ ||
                              recording_.commands[commandsSent_].as<sim::Choose>() == nullptr;
    };
    while (isDue(tick) && isWanted()) {
        replayCommand();
    }
}

void Playthrough::takeOver() {
    if (!isInThePast() && !divergence_) {
        return;
    }
    end_ = simulation_.tick();
    recording_.endTick = end_;
    recording_.ending.reset();
    recording_.commands.resize(commandsSent_);
    adoptOwnCheckpoints();
    std::erase_if(recording_.checkpoints, [&](const Checkpoint& one) { return one.tick > end_; });
    if (memory_ == Memory::Everything) {
        traces_.resize(static_cast<std::size_t>(end_ - firstTick()) + commandsSent_ + 1);
        trace_ = traces_.back();
    }
    std::erase_if(recording_.notes, [&](const Note& note) { return note.tick > end_; });
    for (; keyframes_.size() > 1 && keyframes_.back().tick > end_; keyframes_.pop_back()) {
        snapshotBytes_ -= keyframes_.back().snapshot.bytes.size();
    }
    runLog_.eraseAfter(end_, static_cast<int>(commandsSent_));
    divergence_.reset();
    ++branch_;
    ++revision_;
}

void Playthrough::addNote(std::string text, std::string screenshot) {
    auto& notes = recording_.notes;
    notes.insert(std::ranges::upper_bound(notes, simulation_.tick(), {}, &Note::tick),
                 {simulation_.tick(), static_cast<int>(commandsSent_), std::move(text),
                  std::move(screenshot)});
    ++revision_;
}

Checkpoint Playthrough::checkpoint() const {
    return checkpointOf(simulation_, trace_, commandDigest_);
}

void Playthrough::check(const Checkpoint& recorded, const Checkpoint& played) {
    if (auto parts = divergence_
                         ? std::nullopt
                         : differingParts(simulation_, played, recorded, recording_.partNames)) {
        divergence_ = Divergence{recorded.tick, std::move(*parts)};
    }
}

void Playthrough::adoptOwnCheckpoints() {
    if (!ownCheckpoints_) {
        return;
    }
    const bool isSame = recording_.checkpoints == *ownCheckpoints_ &&
                        recording_.partNames == checkpointParts() &&
                        recording_.engineVersion == PLAYBENCH_VERSION &&
                        recording_.simulationVersion == sim::version;
    revision_ += isSame ? 0 : 1;
    recording_.checkpoints = *std::exchange(ownCheckpoints_, std::nullopt);
    recording_.partNames = checkpointParts();
    recording_.engineVersion = PLAYBENCH_VERSION;
    recording_.simulationVersion = sim::version;
}

std::string Playthrough::descriptionOf(const Action& action) const {
    const auto* command = std::get_if<sim::Command>(&action);
    return command != nullptr && memory_ == Memory::Everything ? describe(simulation_, *command)
                                                               : "";
}

void Playthrough::replayCommand() {
    const Entry& entry = recording_.commands[commandsSent_++];
    const std::string description = openingObserver_ != nullptr ? descriptionOf(entry.action) : "";
    // A refusal shows at the next checkpoint.
    [[maybe_unused]] const Status sent = send(entry.action, simulation_, inputs_);
    commandDigest_ = digestWith(commandDigest_, entry);
    if (openingObserver_ != nullptr) {
        observe(description);
    }
}

void Playthrough::replayTick() {
    const int before = simulation_.tick();
    while (isDue(before)) {
        replayCommand();
    }
    if (before >= end_) {
        return;
    }
    simulation_.step(inputs_);
    if (simulation_.tick() == before) {
        // The run has ended, or waits for a choice that nobody made.
        divergence_ = divergence_.value_or(Divergence{
            before, {simulation_.outcome() == sim::Outcome::Playing ? "offers" : "outcome"}});
        end_ = before;
    } else if (openingObserver_ != nullptr) {
        afterStep();
        if (simulation_.tick() % checkTicks == 0) {
            ownCheckpoints_->push_back(checkpoint());
        }
        const auto& points = recording_.checkpoints;
        if (const auto point = std::ranges::lower_bound(points, before + 1, {}, &Checkpoint::tick);
            point != points.end() && point->tick == before + 1) {
            check(*point, point->tick % checkTicks == 0 ? ownCheckpoints_->back() : checkpoint());
        }
    }
}

void Playthrough::observe(const std::string& description) {
    const std::span<const sim::Event> events = events_.read(simulation_);
    trace_.add(*simulation_.content(), events);
    if (memory_ == Memory::Everything) {
        traces_.push_back(trace_);
        runLog_.observe(simulation_, events, static_cast<int>(commandsSent_), description);
    }
    if (openingObserver_ != nullptr && *openingObserver_) {
        (*openingObserver_)(simulation_, events);
    }
}

void Playthrough::afterStep() {
    observe({});
    if (memory_ == Memory::Everything && simulation_.tick() % keyframeTicks_ == 0) {
        keepKeyframe();
    }
}

void Playthrough::keepKeyframe() {
    constexpr std::size_t mostBytes = 192 * limits::mebibyte;
    keyframes_.push_back({simulation_.tick(), commandsSent_, commandDigest_, inputs_,
                          sim::takeSnapshot(simulation_)});
    keyframes_.back().snapshot.bytes.shrink_to_fit();
    snapshotBytes_ += keyframes_.back().snapshot.bytes.size();
    while (snapshotBytes_ > mostBytes && keyframes_.size() > 1) {
        keyframeTicks_ *= 2;
        const int first = keyframes_.front().tick;
        std::erase_if(keyframes_, [&](const Keyframe& one) {
            const bool goes = one.tick != first && one.tick % keyframeTicks_ != 0;
            snapshotBytes_ -= goes ? one.snapshot.bytes.size() : 0;
            return goes;
        });
    }
}

} // namespace playbench::replay

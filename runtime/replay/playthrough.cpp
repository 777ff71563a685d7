#include "runtime/replay/playthrough.h"

#include "runtime/base/hash.h"
#include "runtime/base/limits.h"
#include "runtime/base/ticks.h"
#include "runtime/sim/core/state/world.h"

#include <algorithm>
#include <cassert>

namespace playbench::replay {

namespace {

constexpr int checkTicks = ticksPerSecond;
constexpr std::size_t partDigits = 4;
constexpr auto commandsPart = "commands";

std::string essenceOf(const sim::SetInput& command) {
    const sim::Input& input = command.input;
    return {static_cast<char>(command.player), static_cast<char>(input.move.x),
            static_cast<char>(input.move.y),   static_cast<char>(input.aim.x),
            static_cast<char>(input.aim.y),    static_cast<char>(input.dash),
            static_cast<char>(input.attack)};
}

std::string essenceOf(const sim::Choose& command) {
    return std::to_string(command.player) + " " + std::to_string(command.option);
}

std::string essenceOf(const sim::Cheat& command) {
    return std::to_string(command.player) + " " + std::to_string(static_cast<int>(command.kind)) +
           " " + std::to_string(command.number) + " " + command.text;
}

std::string essenceOf(const sim::EditContent& command) {
    return std::to_string(content::hashOf(command.changes));
}

std::string essenceOf(const auto& command) {
    return std::to_string(command.player);
}

/// Even a command that has no effect counts, so that no change to a recording goes unseen.
std::uint64_t digested(std::uint64_t digest, const Entry& entry) {
    return hashBytes(
        std::visit([](const auto& command) { return essenceOf(command); }, entry.command),
        digest + static_cast<std::uint64_t>(entry.tick) * 16 + entry.command.index());
}

std::vector<std::string> checkedParts() {
    std::vector<std::string> names = partNames();
    names.emplace_back(commandsPart);
    return names;
}

} // namespace

Playthrough::Playthrough(sim::Simulation simulation, Memory memory)
    : simulation_(std::move(simulation)), memory_(memory), end_(simulation_.tick()) {
    recording_.engineVersion = PLAYBENCH_VERSION;
    recording_.partNames = checkedParts();
    recording_.endTick = end_;
    if (memory_ == Memory::Everything) {
        chronicle_.observe(simulation_.world(), 0);
        keepKeyframe();
    }
}

Result<Playthrough> Playthrough::start(content::ContentPtr content, const sim::RunSetup& setup,
                                       Memory memory) {
    std::vector<content::ResolvedRecord> records = content->records();
    // Edits leave ids in other slots than loading does, and the slots are part of the state.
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
    run.scanning_ = &observer;
    if (observer) {
        observer(run.simulation_.world());
    }
    while (run.isInThePast()) {
        run.replayTick();
    }
    if (run.recording_.ending) {
        run.check(*run.recording_.ending);
    }
    run.scanning_ = nullptr;
    return run;
}

void Playthrough::seal() {
    if (!isInThePast() && !divergence_) {
        recording_.ending = checkpoint();
    }
}

Status Playthrough::apply(const sim::Command& command) {
    const std::string description =
        memory_ == Memory::Everything ? describe(simulation_.world(), command) : "";
    const bool cuts = isInThePast() || divergence_;
    simulation_.clearEvents();
    Status status = simulation_.apply(command);
    if (status) {
        if (cuts) {
            takeOver();
        }
        recording_.ending.reset();
        digest_ =
            digested(digest_, recording_.commands.emplace_back(Entry{simulation_.tick(), command}));
        ++next_;
        afterCommand(description);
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
    simulation_.step();
    if (simulation_.tick() == end_) {
        return;
    }
    end_ = simulation_.tick();
    recording_.endTick = end_;
    recording_.ending.reset();
    if (end_ % checkTicks == 0) {
        recording_.checkpoints.push_back(checkpoint());
    }
    afterStep();
}

void Playthrough::seek(int tick, std::optional<int> commands) {
    tick = std::clamp(tick, keyframes_.front().tick, end_);
    const Keyframe& keyframe =
        *std::prev(std::ranges::upper_bound(keyframes_, tick, {}, &Keyframe::tick));
    if (simulation_.tick() >= tick || simulation_.tick() < keyframe.tick) {
        [[maybe_unused]] const Status restored = restore(simulation_, keyframe.snapshot);
        assert(restored);
        next_ = keyframe.next;
        digest_ = keyframe.digest;
    }
    while (simulation_.tick() < tick && isInThePast()) {
        replayTick();
    }
    const auto isWanted = [&] {
        return commands
                   ? std::cmp_less(next_, *commands)
                   : tick == end_ ||
                         !std::holds_alternative<sim::Choose>(recording_.commands[next_].command);
    };
    while (isDue(tick) && isWanted()) {
        replayCommand();
    }
    simulation_.clearEvents();
}

void Playthrough::takeOver() {
    if (!isInThePast() && !divergence_) {
        return;
    }
    end_ = simulation_.tick();
    recording_.endTick = end_;
    recording_.ending.reset();
    recording_.commands.resize(next_);
    // The hashes of a run that went otherwise say nothing about this one.
    std::erase_if(recording_.checkpoints,
                  [&](const Checkpoint& one) { return one.tick > end_ || divergence_; });
    std::erase_if(recording_.notes, [&](const Note& note) { return note.tick > end_; });
    for (; keyframes_.size() > 1 && keyframes_.back().tick > end_; keyframes_.pop_back()) {
        snapshotBytes_ -= keyframes_.back().snapshot.bytes.size();
    }
    chronicle_.forgetAfter(end_, static_cast<int>(next_));
    recording_.engineVersion = PLAYBENCH_VERSION;
    recording_.simulationVersion = sim::version;
    recording_.partNames = checkedParts();
    divergence_.reset();
    ++branch_;
    ++revision_;
}

void Playthrough::addNote(std::string text, std::string screenshot) {
    auto& notes = recording_.notes;
    notes.insert(
        std::ranges::upper_bound(notes, simulation_.tick(), {}, &Note::tick),
        {simulation_.tick(), static_cast<int>(next_), std::move(text), std::move(screenshot)});
    ++revision_;
}

Checkpoint Playthrough::checkpoint() const {
    Checkpoint point{simulation_.tick()};
    std::vector<std::uint64_t> hashes = partHashes(simulation_);
    hashes.push_back(digest_);
    for (const std::uint64_t hash : hashes) {
        point.hash = mixBits(point.hash + hash);
        point.parts += hashText(hash).substr(0, partDigits);
    }
    return point;
}

void Playthrough::check(const Checkpoint& recorded) {
    const Checkpoint played = divergence_ ? recorded : checkpoint();
    if (played.hash == recorded.hash) {
        return;
    }
    Divergence found{recorded.tick, {}};
    const std::vector<std::string> names = checkedParts();
    for (std::size_t part = 0; part < recording_.partNames.size(); ++part) {
        const auto own = static_cast<std::size_t>(
            std::ranges::find(names, recording_.partNames[part]) - names.begin());
        if (own < names.size() &&
            recorded.parts.compare(part * partDigits, partDigits, played.parts, own * partDigits,
                                   partDigits) != 0) {
            found.parts.push_back(names[own]);
        }
    }
    // Another version's state may have other parts, and then only those that both have can tell.
    if (!found.parts.empty() || names == recording_.partNames) {
        divergence_ = std::move(found);
    }
}

void Playthrough::replayCommand() {
    const Entry& entry = recording_.commands[next_++];
    const std::string description =
        scanning_ != nullptr ? describe(simulation_.world(), entry.command) : "";
    simulation_.clearEvents();
    // A refusal shows at the next checkpoint.
    [[maybe_unused]] const Status sent = simulation_.apply(entry.command);
    digest_ = digested(digest_, entry);
    if (scanning_ != nullptr) {
        afterCommand(description);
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
    simulation_.step();
    if (simulation_.tick() == before) {
        // It has ended, or waits for a choice that nobody made.
        divergence_ = divergence_.value_or(Divergence{
            before, {simulation_.outcome() == sim::Outcome::Playing ? "offers" : "outcome"}});
        end_ = before;
    } else if (scanning_ != nullptr) {
        const auto& points = recording_.checkpoints;
        if (const auto point = std::ranges::lower_bound(points, before + 1, {}, &Checkpoint::tick);
            point != points.end() && point->tick == before + 1) {
            check(*point);
        }
        afterStep();
    }
}

void Playthrough::afterCommand(const std::string& description) {
    if (memory_ == Memory::Everything) {
        chronicle_.observeCommand(simulation_.world(), static_cast<int>(next_), description);
    }
    if (scanning_ != nullptr && *scanning_) {
        (*scanning_)(simulation_.world());
    }
}

void Playthrough::afterStep() {
    afterCommand({});
    if (memory_ == Memory::Everything && simulation_.tick() % keyframeTicks_ == 0) {
        keepKeyframe();
    }
}

void Playthrough::keepKeyframe() {
    constexpr std::size_t mostBytes = 192 * limits::mebibyte;
    keyframes_.push_back({simulation_.tick(), next_, digest_, takeSnapshot(simulation_)});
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

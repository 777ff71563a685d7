#include "runtime/save/save_slot.h"

#include "runtime/base/files.h"
#include "runtime/base/hash.h"
#include "runtime/base/ticks.h"
#include "runtime/save/payouts.h"
#include "runtime/sim/api/questions/saving.h"

#include <algorithm>
#include <utility>

namespace playbench::save {

namespace {

/// The most play that a crash can cost a strict run.
constexpr int strictSaveTicks = 5 * ticksPerSecond;

std::optional<std::uint64_t> hashOfFile(const std::filesystem::path& file) {
    const auto bytes = readFile(file);
    return bytes ? std::optional(hashBytes(*bytes)) : std::nullopt;
}

/// With a new profile for each player who has none.
std::vector<sim::Profile> forAllPlayers(std::vector<sim::Profile> profiles,
                                        const sim::Simulation& simulation) {
    profiles.resize(std::max(profiles.size(), simulation.frame().players.size()),
                    sim::newProfile(simulation.frame().rules()));
    return profiles;
}

/// The players' profiles without the run's rewards or, if `areSettled`, with them.
std::vector<sim::Profile> profilesIn(const sim::Simulation& simulation,
                                     const std::vector<sim::Profile>& former, bool areSettled) {
    std::vector<sim::Profile> profiles = forAllPlayers(former, simulation);
    for (int player = 0; player < simulation.playerCount(); ++player) {
        profiles[player] = areSettled ? sim::settledProfileOf(simulation, player, profiles[player])
                                      : sim::profileOf(simulation, player, profiles[player]);
    }
    return profiles;
}

} // namespace

SaveSlot::SaveSlot(const std::filesystem::path& home) : home_(home), saveFile_(home) {
    readSave();
}

SaveSlot::SaveSlot(const std::filesystem::path& home, const content::Content& all,
                   const std::string& mode)
    : home_(home),
      saveFile_(saveFileOf(home, all, mode.empty() ? all.idOf(all.project().defaultMode) : mode)) {
    readSave();
}

void SaveSlot::readSave() {
    const auto bytes = readFile(saveFile_);
    hasSave_ = isThere(saveFile_);
    found_ = bytes ? savedGameIn(*bytes, saveFile_) : bytes.error();
    knownHash_ = found_ ? std::optional(hashBytes(*bytes)) : std::nullopt;
    savedRun_ = found_ || !hasSave_ ? std::optional(found_ ? found_->run : 0) : std::nullopt;
}

bool SaveSlot::isSaveUnchanged() const {
    return knownHash_ && knownHash_ == hashOfFile(saveFile_);
}

Result<std::vector<sim::Profile>> SaveSlot::openProfiles() {
    if (home_.empty()) {
        return std::vector<sim::Profile>();
    }
    const auto profiles = loadProfiles(profileFile());
    if (!profiles) {
        return profiles.error();
    }
    isOpen_ = true;
    nextWriteAt_ = 0;
    run_ = 0;
    base_ = profiles->settled();
    paid_ = base_;
    permission_ = Permission::Unasked;
    if (const int saved = savedRun_.value_or(0); saved != 0) {
        hasSave_ = findOpenRun(*profiles, saved) != nullptr;
    }
    return base_;
}

Status SaveSlot::follow(const sim::Simulation& simulation) {
    // A death is written at once, so that killing the program cannot undo it.
    const sim::Frame& frame = simulation.frame();
    const auto finished = std::ranges::count_if(frame.players, [&](const sim::PlayerView& player) {
        return player.character && (frame.outcome != sim::Outcome::Playing || !player.isAlive);
    });
    const bool hasFinishedChanged = std::exchange(finishedPlayers_, finished) != finished;
    if (!hasFinishedChanged && frame.tick < nextWriteAt_ &&
        frame.tick >= nextWriteAt_ - ticksPerSecond) {
        return Done{};
    }
    nextWriteAt_ = frame.hasBegun && !waitsForAnswer(simulation) ? frame.tick + ticksPerSecond : 0;
    const bool isSaveDue = hasFinishedChanged || std::abs(frame.tick - savedAt_) >= strictSaveTicks;
    const Status written =
        isSaveDue ? flush(simulation) : writeProfilesAndDropSpentSave(simulation);
    return std::exchange(hasFailed_, !written) ? Done{} : written;
}

Status SaveSlot::flush(const sim::Simulation& simulation) {
    return isOwnStrictSave(simulation) && canSave(simulation)
               ? save(simulation)
               : writeProfilesAndDropSpentSave(simulation);
}

bool SaveSlot::isOwnStrictSave(const sim::Simulation& simulation) const {
    return simulation.frame().rules().saving.strict && permission_ == Permission::Own && hasSave_;
}

bool SaveSlot::canResume(const sim::Simulation& simulation) const {
    return isSaved(simulation.frame().rules()) && hasSave_ && !isOwnStrictSave(simulation);
}

bool SaveSlot::waitsForAnswer(const sim::Simulation& simulation) const {
    const content::SavingDef& rules = simulation.frame().rules().saving;
    return hasSave_ && permission_ == Permission::Unasked && (rules.onQuit || rules.onTravel) &&
           !simulation.frame().isTrial && canSave(simulation);
}

void SaveSlot::answer(bool mayReplace) {
    permission_ = mayReplace ? Permission::Agreed : Permission::Refused;
}

bool SaveSlot::canSave(const sim::Simulation& simulation) const {
    const sim::Frame& frame = simulation.frame();
    return !home_.empty() && frame.hasBegun && frame.outcome == sim::Outcome::Playing &&
           !(frame.isTrial && frame.rules().profile.enabled);
}

Status SaveSlot::save(const sim::Simulation& simulation) {
    // The profiles come first, because a save is valid only once they list its run as open.
    Status written = writeProfiles(simulation);
    sim::SavedGame saved = sim::savedGameOf(simulation);
    saved.run = run_;
    if (written && isThere(saveFile_) && (!mayOverwrite() || !isSaveUnchanged())) {
        saveFile_ = saveFileOf(home_, *simulation.content(), saved.mode);
        written = isThere(saveFile_) ? setAside(saveFile_) : Done{};
    }
    written = written ? write(saveFile_, saved) : written;
    if (written) {
        hasSave_ = true;
        permission_ = Permission::Own;
        knownHash_ = hashOfFile(saveFile_);
        savedRun_ = run_;
        savedAt_ = simulation.tick();
    }
    return written;
}

Result<replay::Playthrough> SaveSlot::resume(const content::ContentPtr& content,
                                             std::uint64_t seed) {
    const auto bytes = readFile(saveFile_);
    const auto saved = bytes ? savedGameIn(*bytes, saveFile_) : bytes.error();
    const auto profiles = saved ? loadProfiles(profileFile()) : saved.error();
    if (!profiles) {
        return profiles.error();
    }
    const OpenRun* open = saved->run != 0 ? findOpenRun(*profiles, saved->run) : nullptr;
    if (saved->run != 0 && open == nullptr) {
        return Error{"The saved run has been settled, so it cannot go on."};
    }
    const std::vector<sim::Profile>& base = open != nullptr ? open->players : profiles->settled();
    auto run = replay::Playthrough::start(
        content, {.seed = seed + saved->ticks, .saved = *saved, .profiles = base});
    if (!run) {
        return run;
    }
    base_ = base;
    paid_ = open != nullptr ? open->paid : profilesIn(run->simulation(), base, false);
    run_ = saved->run;
    nextWriteAt_ = 0;
    hasSave_ = true;
    permission_ = Permission::Own;
    knownHash_ = hashBytes(*bytes);
    savedRun_ = saved->run;
    savedAt_ = saved->ticks;
    return run;
}

Status SaveSlot::replaceProfiles(const std::vector<sim::Profile>& players) {
    const auto stored = loadProfiles(profileFile());
    Profiles next = stored ? *stored : Profiles();
    next.players = players;
    next.ifEnded.clear();
    if (players.empty()) {
        next.openRuns.clear();
    }
    const Status written = write(profileFile(), next);
    const auto opened = written ? openProfiles() : written.error();
    return opened ? Status(Done{}) : opened.error();
}

Status SaveSlot::removeSave() {
    std::error_code failure;
    std::filesystem::remove(saveFile_, failure);
    if (failure) {
        return Error{"Cannot remove " + saveFile_.string() + ": " + failure.message() + ".",
                     Fault::Io};
    }
    hasSave_ = false;
    savedRun_ = 0;
    return Done{};
}

Status SaveSlot::writeProfilesAndDropSpentSave(const sim::Simulation& simulation) {
    const Status written = writeProfiles(simulation);
    // The save is deleted last. By then the profiles have closed its run, so it is void anyway.
    const bool isUsedUp =
        written && simulation.outcome() != sim::Outcome::Playing && isOwnStrictSave(simulation);
    return isUsedUp && isSaveUnchanged() ? removeSave() : written;
}

Status SaveSlot::writeProfiles(const sim::Simulation& simulation) {
    const sim::Frame& frame = simulation.frame();
    if (!isOpen_ || !frame.rules().profile.enabled || frame.isTrial) {
        return Done{};
    }
    const bool isRun = frame.hasBegun && !waitsForAnswer(simulation);
    const std::vector<sim::Profile> due = profilesIn(simulation, base_, isRun);
    if (!isRun && due == forAllPlayers(paid_, simulation)) {
        return Done{};
    }
    // Read anew, in case another window plays another mode.
    const auto stored = loadProfiles(profileFile());
    if (!stored) {
        return stored.error();
    }
    const OpenRun* open = run_ != 0 ? findOpenRun(*stored, run_) : nullptr;
    std::vector<sim::Profile> paid =
        forAllPlayers(open != nullptr ? open->paid : paid_, simulation);
    Profiles next = *stored;
    next.players = forAllPlayers(stored->settled(), simulation);
    next.ifEnded.clear();
    for (std::size_t player = 0; player < frame.players.size(); ++player) {
        payDifference(next.players[player], paid[player], due[player]);
    }
    const int run =
        run_ != 0 ? run_ : std::max({next.lastRun, next.run, savedRun_.value_or(0)}) + 1;
    if (isRun) {
        const bool canGoBack =
            permission_ == Permission::Own && hasSave_ && !frame.rules().saving.strict;
        recordRun(
            next,
            {frame.content->idOf(frame.mode), run, profilesIn(simulation, base_, false), paid},
            frame.outcome == sim::Outcome::Playing || canGoBack);
    }
    Status written = next == *stored ? Done{} : write(profileFile(), next);
    if (written) {
        paid_ = std::move(paid);
        run_ = isRun ? run : run_;
    }
    return written;
}

void SaveSlot::recordRun(Profiles& profiles, OpenRun own, bool isOpen) const {
    // Of this mode's other runs, only the one that is saved can go on.
    std::erase_if(profiles.openRuns, [&](const OpenRun& open) {
        return open.run == own.run || (open.mode == own.mode && savedRun_ && open.run != savedRun_);
    });
    profiles.lastRun = std::max({profiles.lastRun, profiles.run, own.run});
    profiles.run = own.run;
    if (isOpen) {
        profiles.ifEnded = std::exchange(profiles.players, own.players);
        profiles.openRuns.push_back(std::move(own));
    }
}

} // namespace playbench::save

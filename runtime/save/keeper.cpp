#include "runtime/save/keeper.h"

#include "runtime/base/files.h"
#include "runtime/base/hash.h"
#include "runtime/base/ticks.h"
#include "runtime/save/ledger.h"
#include "runtime/sim/rules/players/profiles.h"
#include "runtime/sim/rules/saving/saved_game.h"

#include <algorithm>
#include <utility>

namespace playbench::save {

namespace {

/// The most of a strict run that a crash takes back.
constexpr int strictSaveTicks = 5 * ticksPerSecond;

std::optional<std::uint64_t> hashOfFile(const std::filesystem::path& file) {
    const auto bytes = readFile(file);
    return bytes ? std::optional(hashBytes(*bytes)) : std::nullopt;
}

/// With a new profile for each player who has none.
std::vector<sim::Profile> forAllPlayers(std::vector<sim::Profile> profiles,
                                        const sim::World& world) {
    profiles.resize(std::max(profiles.size(), world.players.size()),
                    sim::newProfile(world.rules()));
    return profiles;
}

/// As they stand without the run, or with it settled.
std::vector<sim::Profile> profilesIn(const sim::World& world,
                                     const std::vector<sim::Profile>& former, bool areSettled) {
    std::vector<sim::Profile> profiles = forAllPlayers(former, world);
    for (int player = 0; player < std::ssize(world.players); ++player) {
        profiles[player] = areSettled ? sim::settledProfileOf(world, player, profiles[player])
                                      : sim::profileOf(world, player, profiles[player]);
    }
    return profiles;
}

} // namespace

Keeper::Keeper(const std::filesystem::path& home) : home_(home), saveFile_(home) {
    readSave();
}

Keeper::Keeper(const std::filesystem::path& home, const content::Content& all,
               const std::string& mode)
    : home_(home),
      saveFile_(saveFileOf(home, all, mode.empty() ? all.idOf(all.project().defaultMode) : mode)) {
    readSave();
}

void Keeper::readSave() {
    const auto bytes = readFile(saveFile_);
    hasSave_ = isThere(saveFile_);
    found_ = bytes ? savedGameIn(*bytes, saveFile_) : bytes.error();
    knownHash_ = found_ ? std::optional(hashBytes(*bytes)) : std::nullopt;
    savedRun_ = found_ || !hasSave_ ? std::optional(found_ ? found_->run : 0) : std::nullopt;
}

bool Keeper::isSaveAsKnown() const {
    return knownHash_ && knownHash_ == hashOfFile(saveFile_);
}

Result<std::vector<sim::Profile>> Keeper::openProfiles() {
    if (home_.empty()) {
        return std::vector<sim::Profile>();
    }
    const auto profiles = loadProfiles(profileFile());
    if (!profiles) {
        return profiles.error();
    }
    isOpen_ = true;
    dueAt_ = 0;
    run_ = 0;
    base_ = profiles->settled();
    paid_ = base_;
    claim_ = Claim::Unasked;
    if (const int saved = savedRun_.value_or(0); saved != 0) {
        hasSave_ = findOpenRun(*profiles, saved) != nullptr;
    }
    return base_;
}

Status Keeper::follow(const sim::World& world) {
    // A death is written at once, so that killing the program cannot undo it.
    const auto endings = std::ranges::count_if(world.players, [&](const sim::Player& player) {
        return player.character &&
               (world.outcome != sim::Outcome::Playing || livingBody(world, player) == sim::nobody);
    });
    const bool hasNews = std::exchange(endings_, endings) != endings;
    if (!hasNews && world.tick < dueAt_ && world.tick >= dueAt_ - ticksPerSecond) {
        return Done{};
    }
    dueAt_ = sim::hasBegun(world) && !waitsForAnswer(world) ? world.tick + ticksPerSecond : 0;
    const bool isSaveDue = hasNews || std::abs(world.tick - savedAt_) >= strictSaveTicks;
    const Status written = isSaveDue ? flush(world) : keepProfilesAndEnd(world);
    return std::exchange(hasFailed_, !written) ? Done{} : written;
}

Status Keeper::flush(const sim::World& world) {
    return followsRun(world) && canSave(world) ? save(world) : keepProfilesAndEnd(world);
}

bool Keeper::followsRun(const sim::World& world) const {
    return world.rules().saving.strict && claim_ == Claim::Own && hasSave_;
}

bool Keeper::canResume(const sim::World& world) const {
    return isSaved(world.rules()) && hasSave_ && !followsRun(world);
}

bool Keeper::waitsForAnswer(const sim::World& world) const {
    const content::SavingDef& rules = world.rules().saving;
    return hasSave_ && claim_ == Claim::Unasked && (rules.onQuit || rules.onTravel) &&
           !world.isTrial && canSave(world);
}

void Keeper::answer(bool mayReplace) {
    claim_ = mayReplace ? Claim::Agreed : Claim::Refused;
}

bool Keeper::canSave(const sim::World& world) const {
    return !home_.empty() && sim::hasBegun(world) && world.outcome == sim::Outcome::Playing &&
           !(world.isTrial && world.rules().profile.enabled);
}

Status Keeper::save(const sim::World& world) {
    // First, because the save counts only once the profiles have its run open.
    Status written = keepProfiles(world);
    sim::SavedGame saved = sim::savedGameOf(world);
    saved.run = run_;
    if (written && isThere(saveFile_) && (claim_ < Claim::Agreed || !isSaveAsKnown())) {
        saveFile_ = saveFileOf(home_, *world.content, saved.mode);
        written = isThere(saveFile_) ? setAside(saveFile_) : Done{};
    }
    written = written ? write(saveFile_, saved) : written;
    if (written) {
        hasSave_ = true;
        claim_ = Claim::Own;
        knownHash_ = hashOfFile(saveFile_);
        savedRun_ = run_;
        savedAt_ = world.tick;
    }
    return written;
}

Result<replay::Playthrough> Keeper::resume(const content::ContentPtr& content, std::uint64_t seed) {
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
    paid_ = open != nullptr ? open->paid : profilesIn(run->simulation().world(), base, false);
    run_ = saved->run;
    dueAt_ = 0;
    hasSave_ = true;
    claim_ = Claim::Own;
    knownHash_ = hashBytes(*bytes);
    savedRun_ = saved->run;
    savedAt_ = saved->ticks;
    return run;
}

Status Keeper::replaceProfiles(const std::vector<sim::Profile>& players) {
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

Status Keeper::removeSave() {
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

Status Keeper::keepProfilesAndEnd(const sim::World& world) {
    const Status written = keepProfiles(world);
    // After the profiles, which have by then made it void.
    const bool isUsedUp = written && world.outcome != sim::Outcome::Playing && followsRun(world);
    return isUsedUp && isSaveAsKnown() ? removeSave() : written;
}

Status Keeper::keepProfiles(const sim::World& world) {
    if (!isOpen_ || !world.rules().profile.enabled || world.isTrial) {
        return Done{};
    }
    const bool isRun = sim::hasBegun(world) && !waitsForAnswer(world);
    const std::vector<sim::Profile> due = profilesIn(world, base_, isRun);
    if (!isRun && due == forAllPlayers(paid_, world)) {
        return Done{};
    }
    // Read anew, in case another window plays another mode.
    const auto stored = loadProfiles(profileFile());
    if (!stored) {
        return stored.error();
    }
    const OpenRun* open = run_ != 0 ? findOpenRun(*stored, run_) : nullptr;
    std::vector<sim::Profile> paid = forAllPlayers(open != nullptr ? open->paid : paid_, world);
    Profiles next = *stored;
    next.players = forAllPlayers(stored->settled(), world);
    next.ifEnded.clear();
    for (std::size_t player = 0; player < world.players.size(); ++player) {
        payDifference(next.players[player], paid[player], due[player]);
    }
    const int run =
        run_ != 0 ? run_ : std::max({next.lastRun, next.run, savedRun_.value_or(0)}) + 1;
    if (isRun) {
        const bool canGoBack = claim_ == Claim::Own && hasSave_ && !world.rules().saving.strict;
        enterRun(next,
                 {world.content->idOf(world.mode), run, profilesIn(world, base_, false), paid},
                 world.outcome == sim::Outcome::Playing || canGoBack);
    }
    Status written = next == *stored ? Done{} : write(profileFile(), next);
    if (written) {
        paid_ = std::move(paid);
        run_ = isRun ? run : run_;
    }
    return written;
}

void Keeper::enterRun(Profiles& profiles, OpenRun own, bool isOpen) const {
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

#include "runtime/save/keeper.h"

#include "runtime/base/ticks.h"
#include "runtime/sim/players/offers.h"
#include "runtime/sim/profiles/standing.h"
#include "runtime/sim/story/saving.h"

#include <algorithm>
#include <utility>

namespace playbench::save {

namespace {

bool isThere(const std::filesystem::path& file) {
    std::error_code ignored;
    return std::filesystem::exists(file, ignored);
}

} // namespace

Keeper::Keeper(std::filesystem::path saveFile)
    : saveFile_(std::move(saveFile)), hasSave_(isThere(saveFile_)) {}

std::filesystem::path Keeper::profileFile() const {
    return std::filesystem::path(saveFile_).concat(".profiles");
}

Result<std::vector<sim::Profile>> Keeper::openProfiles() {
    if (saveFile_.empty()) {
        return std::vector<sim::Profile>();
    }
    auto profiles = isThere(profileFile()) ? readProfiles(profileFile()) : Profiles();
    if (!profiles) {
        return profiles.error();
    }
    isOpen_ = true;
    dueAt_ = 0;
    stored_ = std::move(*profiles);
    base_ = stored_.settled();

    // A damaged one is offered, so that loading it tells what is wrong.
    const auto saved = read(saveFile_);
    run_ = std::max(stored_.run, saved ? saved->run : 0) + 1;
    hasSave_ = saved ? isCurrent(*saved) : isThere(saveFile_);
    return base_;
}

Status Keeper::follow(const sim::World& world) {
    const auto settlements = std::ranges::count_if(
        world.players, [](const sim::Player& player) { return player.settlement.isFinal; });
    if (std::exchange(settlements_, settlements) == settlements && world.tick < dueAt_ &&
        world.tick >= dueAt_ - ticksPerSecond) {
        return Done{};
    }
    dueAt_ = sim::hasBegun(world) ? world.tick + ticksPerSecond : 0;
    const Status written = flush(world);
    return std::exchange(hasFailed_, !written) ? Done{} : written;
}

Status Keeper::flush(const sim::World& world) {
    const bool isOver = world.outcome != sim::Outcome::Playing;
    if (isOpen_ && world.rules().profile.enabled && !world.isTrial) {
        if (Status written = store(wantedFor(world)); !written) {
            return written;
        }
    }
    // After the profiles, which have by then made it void.
    return isOver && world.rules().saving.strict && hasSave_ && !world.isTrial ? removeSave()
                                                                               : Done{};
}

bool Keeper::canSave(const sim::World& world) const {
    const auto isOwedAgain = [](const sim::Offer& offer) {
        return offer.kind == sim::OfferKind::LevelUp || offer.kind == sim::OfferKind::Pick;
    };
    return !saveFile_.empty() && world.players.size() == 1 && sim::hasBegun(world) &&
           world.outcome == sim::Outcome::Playing && !world.level.journey.isUnderway() &&
           std::ranges::all_of(world.offers, isOwedAgain) &&
           !(world.isTrial && world.rules().profile.enabled);
}

Status Keeper::save(const sim::World& world) {
    sim::SavedGame saved = sim::savedGameOf(world);
    saved.run = world.rules().profile.enabled ? run_ : 0;
    Status written = flush(world);
    written = written ? write(saveFile_, saved) : written;
    hasSave_ = hasSave_ || written;
    return written;
}

Result<replay::Playthrough> Keeper::resume(const content::ContentPtr& content, std::uint64_t seed) {
    auto saved = read(saveFile_);
    if (saved && !isCurrent(*saved)) {
        return Error{"The saved run has been settled, so it cannot go on."};
    }
    const std::vector<sim::Profile> profiles = saved && saved->run != 0 ? stored_.players : base_;
    auto run =
        saved ? replay::Playthrough::start(
                    content, {.seed = seed + saved->ticks, .saved = *saved, .profiles = profiles})
              : saved.error();
    if (!run) {
        return run;
    }
    if (const Status used = run->simulation().world().rules().saving.strict ? removeSave() : Done{};
        !used) {
        return used.error();
    }
    base_ = profiles;
    run_ = saved->run != 0 ? saved->run : run_;
    dueAt_ = 0;
    return run;
}

Status Keeper::replaceProfiles(const std::vector<sim::Profile>& players) {
    const Status written = write(profileFile(), Profiles{players, stored_.run});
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
    return Done{};
}

Profiles Keeper::wantedFor(const sim::World& world) const {
    std::vector<sim::Profile> before = base_;
    before.resize(std::max(before.size(), world.players.size()), sim::newProfile(world.rules()));
    const std::vector<sim::Profile> untouched = before;
    std::vector<sim::Profile> after = before;
    for (int player = 0; player < std::ssize(world.players); ++player) {
        before[player] = sim::profileOf(world, player, untouched[player]);
        if (sim::hasBegun(world)) {
            after[player] = sim::settledProfileOf(world, player, untouched[player]);
        }
    }
    if (!sim::hasBegun(world)) {
        // A look round the camp leaves a saved run open.
        return before == untouched && stored_.settled() == base_ ? stored_
                                                                 : Profiles{before, stored_.run};
    }
    const bool canGoOn =
        world.outcome == sim::Outcome::Playing || (hasSave_ && !world.rules().saving.strict);
    return canGoOn ? Profiles{before, run_, after} : Profiles{after, run_};
}

Status Keeper::store(const Profiles& profiles) {
    if (profiles == stored_) {
        return Done{};
    }
    Status written = write(profileFile(), profiles);
    if (written) {
        hasSave_ = hasSave_ && profiles.run == stored_.run && !profiles.ifEnded.empty();
        stored_ = profiles;
    }
    return written;
}

bool Keeper::isCurrent(const sim::SavedGame& saved) const {
    return saved.run == 0 || (saved.run == stored_.run && !stored_.ifEnded.empty());
}

} // namespace playbench::save

#pragma once

#include "runtime/replay/playthrough.h"
#include "runtime/save/save_file.h"
#include "runtime/sim/simulation.h"

#include <filesystem>

namespace playbench::save {

/// Whether the mode saves runs in any way.
inline bool isSaved(const content::ModeDef& mode) {
    return mode.saving.byHand || mode.saving.onTravel || mode.saving.onQuit;
}

/// Keeps a saved game and the profiles beside it in step with a run, so that the program can die at
/// any moment.
///
/// The profile file holds both the profiles before the run and what they come to if it ends now.
/// Each write replaces the whole file, and works the settlement out from the first, so it cannot be
/// paid twice. A run that never goes on counts as ended. A saved game counts only while the profile
/// file has its run open.
class Keeper {
public:
    /// With no file, it keeps nothing.
    explicit Keeper(std::filesystem::path saveFile = {});

    const std::filesystem::path& saveFile() const { return saveFile_; }
    std::filesystem::path profileFile() const;

    /// The profiles for a new run. Only from this call on does it write any. A damaged file is an
    /// error, and is left alone.
    Result<std::vector<sim::Profile>> openProfiles();

    /// Call it after every step and command. It writes at most once a second of play, unless
    /// something was bought or settled. A failure is told once.
    Status follow(const sim::World& world);
    /// Writes at once what `follow` would later.
    Status flush(const sim::World& world);

    bool hasSave() const { return hasSave_; }
    /// A run of one player that is under way, and not in the middle of a decision that would be
    /// lost or pay again.
    bool canSave(const sim::World& world) const;
    Status save(const sim::World& world);

    /// In a strict mode it uses the save up. `seed` serves a mode without floors.
    Result<replay::Playthrough> resume(const content::ContentPtr& content, std::uint64_t seed);

    /// For a tester: these profiles, and no open run.
    Status replaceProfiles(const std::vector<sim::Profile>& players);
    Status removeSave();

private:
    Profiles wantedFor(const sim::World& world) const;
    Status store(const Profiles& profiles);
    bool isCurrent(const sim::SavedGame& saved) const;

    std::filesystem::path saveFile_;
    bool hasSave_ = false;
    bool isOpen_ = false;
    Profiles stored_;
    /// What the run started from, and its number.
    std::vector<sim::Profile> base_;
    int run_ = 0;
    int dueAt_ = 0;
    std::ptrdiff_t settlements_ = 0;
    bool hasFailed_ = false;
};

} // namespace playbench::save

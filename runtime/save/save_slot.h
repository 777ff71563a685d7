#pragma once

#include "runtime/replay/playthrough.h"
#include "runtime/save/save_file.h"
#include "runtime/save/save_paths.h"
#include "runtime/sim/api/simulation.h"

#include <filesystem>

namespace playbench::save {

/// Whether the mode saves runs in any way.
inline bool isSaved(const content::ModeDef& mode) {
    return mode.saving.byHand || mode.saving.onTravel || mode.saving.onQuit;
}

/// A mode's save slot. It keeps the saved game and the game's profiles up to date with a run, so
/// that the program can be killed at any moment.
///
/// It overwrites a save only if that is the run's own, or the player has agreed. Any other file in
/// the way is renamed. In a mode with profiles, a save is valid only while they list its run as
/// open.
class SaveSlot {
public:
    /// For the save in the home file itself, whatever its mode. With no file, it writes nothing.
    explicit SaveSlot(const std::filesystem::path& home = {});
    /// For one mode's save; an empty id is the default mode.
    SaveSlot(const std::filesystem::path& home, const content::Content& all,
             const std::string& mode);

    const std::filesystem::path& saveFile() const { return saveFile_; }
    std::filesystem::path profileFile() const { return profileFileOf(home_); }

    /// The profiles for a new run. No profile is written before this call. A damaged file is an
    /// error, and is left alone.
    Result<std::vector<sim::Profile>> openProfiles();

    /// Call it after every step and command. It writes the profiles at most once a second of play,
    /// unless something was bought or settled, and a strict run's save every few seconds. A
    /// failure is reported once.
    Status follow(const sim::Simulation& simulation);
    /// Writes at once what `follow` would later.
    Status flush(const sim::Simulation& simulation);

    /// True for a damaged save too, so that loading it can report what is wrong.
    bool hasSave() const { return hasSave_; }
    /// The save as it was found, or why it cannot be read.
    const Result<sim::SavedGame>& found() const { return found_; }
    /// A strict run cannot go back to its own save.
    bool canResume(const sim::Simulation& simulation) const;

    /// Whether saving now would replace another run's save, without the player's consent.
    bool wouldReplaceOtherSave() const { return hasSave_ && !mayOverwrite(); }
    /// Whether an autosave would replace another run's save, and the player has not yet been asked.
    /// Until they answer, the profiles treat the run as not begun.
    bool waitsForAnswer(const sim::Simulation& simulation) const;
    void answer(bool mayReplace);

    /// Only a run that has begun and is not over can be saved.
    bool canSave(const sim::Simulation& simulation) const;
    Status save(const sim::Simulation& simulation);

    /// `seed` is for an older save that has none of its own, as in a mode without floors.
    Result<replay::Playthrough> resume(const content::ContentPtr& content, std::uint64_t seed);

    /// For a tester. Saved runs can still be resumed, unless `players` is empty.
    Status replaceProfiles(const std::vector<sim::Profile>& players);
    Status removeSave();

private:
    /// What this run may do with the save that is there.
    enum class Permission : std::uint8_t { Unasked, Refused, Agreed, Own };

    bool mayOverwrite() const {
        return permission_ == Permission::Agreed || permission_ == Permission::Own;
    }
    void readSave();
    bool isSaveUnchanged() const;
    bool isOwnStrictSave(const sim::Simulation& simulation) const;
    Status writeProfiles(const sim::Simulation& simulation);
    Status writeProfilesAndDropSpentSave(const sim::Simulation& simulation);
    void recordRun(Profiles& profiles, OpenRun own, bool isOpen) const;

    std::filesystem::path home_;
    std::filesystem::path saveFile_;
    bool hasSave_ = false;
    Result<sim::SavedGame> found_ = Error{};
    Permission permission_ = Permission::Unasked;
    /// Of the save as it was last read or written. Another program may have replaced it since.
    std::optional<std::uint64_t> knownHash_;
    /// The run that the save belongs to; empty if it cannot be read.
    std::optional<int> savedRun_;
    int savedAt_ = 0;

    bool isOpen_ = false;
    /// The profiles that the run started from, and the settlement that it has been paid so far.
    std::vector<sim::Profile> base_;
    std::vector<sim::Profile> paid_;
    /// The run's number in the profiles; 0 until it has begun.
    int run_ = 0;
    /// The tick at which `follow` next writes.
    int nextWriteAt_ = 0;
    /// How many players were dead or finished at the last `follow`.
    std::ptrdiff_t finishedPlayers_ = 0;
    bool hasFailed_ = false;
};

} // namespace playbench::save

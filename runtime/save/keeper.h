#pragma once

#include "runtime/replay/playthrough.h"
#include "runtime/save/places.h"
#include "runtime/save/save_file.h"
#include "runtime/sim/api/simulation.h"

#include <filesystem>

namespace playbench::save {

/// Whether the mode saves runs in any way.
inline bool isSaved(const content::ModeDef& mode) {
    return mode.saving.byHand || mode.saving.onTravel || mode.saving.onQuit;
}

/// Keeps a mode's saved game and the game's profiles in step with a run, so that the program can
/// die at any moment.
///
/// It overwrites a save only if that is the run's own, or the player has agreed. Any other file in
/// the way is set aside. A save with profiles counts only while they have its run open.
class Keeper {
public:
    /// For the save in the home file itself, whatever its mode. With no file, it keeps nothing.
    explicit Keeper(const std::filesystem::path& home = {});
    /// For one mode's save; an empty id is the default mode.
    Keeper(const std::filesystem::path& home, const content::Content& all, const std::string& mode);

    const std::filesystem::path& saveFile() const { return saveFile_; }
    std::filesystem::path profileFile() const { return profileFileOf(home_); }

    /// The profiles for a new run. Only from this call on does it write any. A damaged file is an
    /// error, and is left alone.
    Result<std::vector<sim::Profile>> openProfiles();

    /// Call it after every step and command. It writes the profiles at most once a second of play,
    /// unless something was bought or settled, and a strict run's save every few seconds. A
    /// failure is told once.
    Status follow(const sim::World& world);
    /// Writes at once what `follow` would later.
    Status flush(const sim::World& world);

    /// A damaged one counts, so that loading it tells what is wrong.
    bool hasSave() const { return hasSave_; }
    /// The save as it was found, or why it cannot be read.
    const Result<sim::SavedGame>& found() const { return found_; }
    /// A strict run cannot go back to its own save.
    bool canResume(const sim::World& world) const;

    /// Whether saving now would replace another run's save, without the player's leave.
    bool isSaveInTheWay() const { return hasSave_ && claim_ < Claim::Agreed; }
    /// Whether the run would save itself over another's, and the player has yet to say what to do.
    /// Until then it has not begun, as far as the profiles go.
    bool waitsForAnswer(const sim::World& world) const;
    void answer(bool mayReplace);

    /// A run that is under way.
    bool canSave(const sim::World& world) const;
    Status save(const sim::World& world);

    /// `seed` serves an older save of a mode without floors.
    Result<replay::Playthrough> resume(const content::ContentPtr& content, std::uint64_t seed);

    /// For a tester. Saved runs can still go on, unless there are to be no profiles at all.
    Status replaceProfiles(const std::vector<sim::Profile>& players);
    Status removeSave();

private:
    /// What this run may do with the save that is there.
    enum class Claim : std::uint8_t { Unasked, Refused, Agreed, Own };

    void readSave();
    bool isSaveAsKnown() const;
    bool followsRun(const sim::World& world) const;
    Status keepProfiles(const sim::World& world);
    Status keepProfilesAndEnd(const sim::World& world);
    void enterRun(Profiles& profiles, OpenRun own, bool isOpen) const;

    std::filesystem::path home_;
    std::filesystem::path saveFile_;
    bool hasSave_ = false;
    Result<sim::SavedGame> found_ = Error{};
    Claim claim_ = Claim::Unasked;
    /// Of the save as it was last read or written. Another program may have replaced it since.
    std::optional<std::uint64_t> knownHash_;
    /// The run that the save belongs to; empty if it cannot be read.
    std::optional<int> savedRun_;
    int savedAt_ = 0;

    bool isOpen_ = false;
    /// What the run started from, what the profiles have had of it, and its number once begun.
    std::vector<sim::Profile> base_;
    std::vector<sim::Profile> paid_;
    int run_ = 0;
    int dueAt_ = 0;
    /// The players for whom the run was over at the last look.
    std::ptrdiff_t endings_ = 0;
    bool hasFailed_ = false;
};

} // namespace playbench::save

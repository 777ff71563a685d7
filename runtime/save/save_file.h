#pragma once

#include "runtime/base/result.h"
#include "runtime/sim/api/profile.h"
#include "runtime/sim/api/saved_game.h"

#include <filesystem>

namespace playbench::save {

/// The format version of saved games and of profile files.
constexpr int format = 1;

/// A run that has not been settled for good, so that its saved game can still be resumed.
struct OpenRun {
    std::string mode;
    int run = 0;
    /// The profiles that it started from, and the settlement that it has been paid so far.
    std::vector<sim::Profile> players;
    std::vector<sim::Profile> paid;

    friend bool operator==(const OpenRun&, const OpenRun&) = default;
};

/// The profiles of all players on one machine, for all modes of a game.
struct Profiles {
    std::vector<sim::Profile> players;
    /// The run that was played last.
    int run = 0;
    /// While that run is open, `players` are the profiles that it started from, and these are the
    /// profiles with every open run paid as if it had ended. Otherwise empty.
    std::vector<sim::Profile> ifEnded = {};
    /// An older file has none, and `run` is its only open run.
    std::vector<OpenRun> openRuns = {};
    /// The highest number that a run has had.
    int lastRun = 0;

    const std::vector<sim::Profile>& settled() const { return ifEnded.empty() ? players : ifEnded; }
    friend bool operator==(const Profiles&, const Profiles&) = default;
};

/// Replaces the file whole or not at all, even if the program is killed meanwhile. A saved game
/// that would be too large to read is refused.
Status write(const std::filesystem::path& file, const sim::SavedGame& saved);
Status write(const std::filesystem::path& file, const Profiles& profiles);

Result<sim::SavedGame> read(const std::filesystem::path& file);

Result<Profiles> readProfiles(const std::filesystem::path& file);

/// The JSON of a saved game's file, on one line.
std::string savedGameText(const sim::SavedGame& saved);
/// A message names the file, if one is given.
Result<sim::SavedGame> savedGameIn(const std::string& text, const std::filesystem::path& file = {});

/// The mode that the text names, even if it cannot be read as a saved game. Else empty.
std::string savedModeIn(const std::string& text);

} // namespace playbench::save

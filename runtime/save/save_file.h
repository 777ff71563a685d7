#pragma once

#include "runtime/base/result.h"
#include "runtime/sim/profiles/profile.h"
#include "runtime/sim/saved_game.h"

#include <filesystem>

namespace playbench::save {

/// Of saved games and of profile files.
constexpr int format = 1;

/// The profiles of all players on one machine.
struct Profiles {
    std::vector<sim::Profile> players;
    /// Counts the runs that have begun. A saved game belongs to one.
    int run = 0;
    /// While that run is open: what `players` become if it never goes on. Otherwise empty.
    std::vector<sim::Profile> ifEnded = {};

    const std::vector<sim::Profile>& settled() const { return ifEnded.empty() ? players : ifEnded; }
    friend bool operator==(const Profiles&, const Profiles&) = default;
};

/// Replaces the file whole or not at all, even if the program is killed meanwhile.
Status write(const std::filesystem::path& file, const sim::SavedGame& saved);
Status write(const std::filesystem::path& file, const Profiles& profiles);

Result<sim::SavedGame> read(const std::filesystem::path& file);

Result<Profiles> readProfiles(const std::filesystem::path& file);

/// What its file would hold, on one line.
std::string savedGameText(const sim::SavedGame& saved);
Result<sim::SavedGame> savedGameIn(const std::string& text);

} // namespace playbench::save

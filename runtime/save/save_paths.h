#pragma once

#include "runtime/content/content.h"

#include <filesystem>

/// The paths of a game's saves. All are named after one file, the game's home: the profiles are
/// HOME.profiles, the first mode to save has HOME itself, and another has HOME.modes/MODE.json.
namespace playbench::save {

bool isThere(const std::filesystem::path& file);

/// The home of a game in `folder`: ID/save.json, or NAME.json with the first of `names` for a game
/// without an id. A new home starts as a copy of the files under the first name that has any. The
/// originals stay, as another game of that name may still use them.
Result<std::filesystem::path> homeOfGame(const std::filesystem::path& folder,
                                         const std::optional<std::string>& id,
                                         const std::vector<std::string>& names);

std::filesystem::path profileFileOf(const std::filesystem::path& home);

/// The save files that exist, of all modes.
std::vector<std::filesystem::path> saveFilesOf(const std::filesystem::path& home);

/// Where the mode's save is, or else where it will go. A default mode that has no save adopts one
/// whose mode has been deleted or cannot be read.
std::filesystem::path saveFileOf(const std::filesystem::path& home, const content::Content& all,
                                 const std::string& mode);

/// Renames the file to FILE.kept-1, or the next number that is free.
Status setAside(const std::filesystem::path& file);

} // namespace playbench::save

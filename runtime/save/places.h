#pragma once

#include "runtime/content/content.h"

#include <filesystem>

/// Where a game's saves lie. All of them are named after one file, its home: the profiles are
/// HOME.profiles, the first mode to save has HOME itself, and another has HOME.modes/MODE.json.
namespace playbench::save {

bool isThere(const std::filesystem::path& file);

/// The home of a game in `folder`: ID/save.json, or for a game without an id NAME.json, with the
/// first of `names`. Until that exists, it starts as a copy of what the next name that has any
/// files has. They stay where they are, as another game of that name may still use them.
Result<std::filesystem::path> homeOfGame(const std::filesystem::path& folder,
                                         const std::optional<std::string>& id,
                                         const std::vector<std::string>& names);

std::filesystem::path profileFileOf(const std::filesystem::path& home);

/// Those that exist, of all modes.
std::vector<std::filesystem::path> saveFilesOf(const std::filesystem::path& home);

/// Where the mode's save is, or else where it will go. The default mode, while it has none, takes
/// on one whose mode has gone or cannot be told.
std::filesystem::path saveFileOf(const std::filesystem::path& home, const content::Content& all,
                                 const std::string& mode);

/// Renames the file to FILE.kept-1, or the next number that is free.
Status setAside(const std::filesystem::path& file);

} // namespace playbench::save

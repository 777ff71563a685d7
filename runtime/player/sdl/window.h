#pragma once

#include "runtime/base/result.h"
#include "runtime/content/assets.h"
#include "runtime/sim/api/setup.h"

#include <filesystem>

/// The standalone player.
namespace playbench::player {

/// Plays in a window of its own until the player quits, or SIGTERM, SIGINT or SIGHUP comes. A retry
/// takes the next seed.
Status playInWindow(const content::ContentPtr& content, const content::AssetReader& assets,
                    sim::RunSetup setup, const std::filesystem::path& saveFile,
                    const std::filesystem::path& recordings);

/// The home of a game's saves, in the user's data folder. Empty if there is no such folder.
/// `game` is in the source language.
Result<std::filesystem::path> usualSaveFile(const content::ProjectDef& game);
std::filesystem::path usualRecordingsFolder();

/// Saves a PNG of a run some seconds in, with the first option of each offer. Needs no display.
Status saveScreenshot(const content::ContentPtr& content, const content::AssetReader& assets,
                      const sim::RunSetup& setup, const std::filesystem::path& file);

} // namespace playbench::player

#pragma once

#include "runtime/base/result.h"
#include "runtime/sim/saved_game.h"

#include <filesystem>

namespace playbench::save {

constexpr int format = 1;

/// Replaces the file whole or not at all, even if the program is killed meanwhile.
Status write(const std::filesystem::path& file, const sim::SavedGame& saved);

Result<sim::SavedGame> read(const std::filesystem::path& file);

} // namespace playbench::save

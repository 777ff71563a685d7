#pragma once

#include "editor/exchange/maps/map_plan.h"
#include "editor/exchange/progress.h"

#include <filesystem>

namespace playbench::editor {

/// By its extension or, for .json, by what it holds.
bool isMapFile(const std::filesystem::path& file, const std::string& bytes);

/// The level gets `id`, or else the file's name. Several levels each get that and their own name.
Result<MapPlan> planMapImport(const Project& project, const std::filesystem::path& file,
                              const std::string& id = {}, const Progress& progress = {},
                              const MapOptions& options = {});

} // namespace playbench::editor

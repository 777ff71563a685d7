#pragma once

#include "editor/exchange/maps/map_import.h"
#include "editor/levels/level.h"
#include "editor/project/resolved_project.h"

#include <QImage>

namespace playbench::editor::ui {

/// A map's plan, with what is needed to draw its levels. Nothing has been written.
struct MapPreview {
    struct ShownLevel {
        Level level;
        QImage thumbnail;
    };

    MapPlan plan;
    /// The project as it will be, with the images that are yet to be copied.
    ResolvedProject after;
    /// Those that the plan creates or changes.
    std::vector<ShownLevel> levels = {};
};

constexpr int levelThumbnailSide = 48;

/// Safe on any thread.
Result<MapPreview> previewMap(const Project& project, const std::filesystem::path& file,
                              const std::string& id, const MapOptions& options,
                              const Progress& progress);

} // namespace playbench::editor::ui

#include "editor/ui/features/importing/maps/map_preview.h"

#include "editor/ui/widgets/level_drawing/level_picture.h"

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {
namespace {

Project withMapImported(const Project& project, const MapPlan& plan) {
    const auto images = std::make_shared<std::map<std::string, std::string>>();
    for (const FileChange& image : plan.images) {
        if (image.after) {
            images->emplace(image.file, *image.after);
        }
    }
    const auto assets = [images, present = project.assets()](const std::string& path) {
        const auto image = images->find(path);
        return image != images->end() ? Result<std::string>(image->second) : present(path);
    };
    return Project(project.with(plan.changes.patches).allRecords(), {}, assets);
}

} // namespace

Result<MapPreview> previewMap(const Project& project, const std::filesystem::path& file,
                              const std::string& id, const MapOptions& options,
                              const Progress& progress) {
    auto plan = planMapImport(project, file, id, progress, options);
    if (!plan) {
        return plan.error();
    }
    std::ranges::stable_sort(plan->diagnostics, {}, &Diagnostic::severity);
    ResolvedProject after(withMapImported(project, *plan));
    MapPreview preview = {std::move(*plan), std::move(after)};
    TileImages images(preview.after);
    images.clear();
    const std::vector<Patch>& patches = preview.plan.changes.patches;
    for (const Patch& patch : patches) {
        const Json* value = preview.after.valueOf(patch.key);
        if (patch.key.type != "levels" || value == nullptr || !value->is_object()) {
            continue;
        }
        if (const Status goesOn =
                progress.report("Drawing the levels", preview.levels.size(), patches.size());
            !goesOn) {
            return goesOn.error();
        }
        Level level(preview.after.project().sharedCatalog(), *preview.after.find(patch.key));
        LevelPicture picture(level, images);
        QImage thumbnail = thumbnailOf(level, picture, levelThumbnailSide);
        preview.levels.push_back({std::move(level), std::move(thumbnail)});
    }
    return preview;
}

} // namespace playbench::editor::ui

#include "editor/exchange/maps/tiled/writing/map_baseline.h"

#include "editor/exchange/maps/tiled/tiled_import.h"

namespace playbench::editor {

Result<std::string> baselineOfExtract(const Project& project, const std::filesystem::path& folder,
                                      const RecordKey& level, const std::filesystem::path& file,
                                      const Json& map) {
    try {
        MapBuilder builder(project, file, {}, {folder});
        return builder.rehearseExtract(level.id, [&] { readTiledMap(builder, map, level.id); });
    } catch (const BadMap& failure) {
        return Error{level.name() + " could not be imported again. " + failure.what()};
    }
}

} // namespace playbench::editor

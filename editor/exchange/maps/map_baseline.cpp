#include "editor/exchange/maps/map_baseline.h"

#include "editor/exchange/maps/map_builder.h"

namespace playbench::editor {

Result<std::string> baselineOfExtract(const Project& project, const std::filesystem::path& folder,
                                      const RecordKey& level, const std::filesystem::path& file,
                                      const Json& map) {
    try {
        return MapBuilder(project, file, {}, {folder}).rehearseExtract(map, level.id);
    } catch (const BadMap& failure) {
        return Error{level.name() + " could not be imported again. " + failure.what()};
    }
}

} // namespace playbench::editor

#include "editor/exchange/maps/map_baseline.h"

namespace playbench::editor {

Result<std::string> baselineOfExtract(const Project& /*project*/, const RecordKey& /*level*/,
                                      const std::filesystem::path& /*file*/, const Json& /*map*/) {
    return std::string();
}

} // namespace playbench::editor

#pragma once

#include "editor/exchange/maps/reimport/map_job.h"

/// Several maps may feed one level: its source, its extracts, and copies of those.
namespace playbench::editor {

/// Whether `later` has all that `earlier` has changed since `start`. It is then a newer version of
/// that, and else someone else's. `type` is "levels" or "tilesets". Throws BadMap.
bool holdsChanges(const Project& project, const std::string& type, const Json& start,
                  const Json& earlier, const Json& later);

/// Two copies of a map give the same numbers to what is added to each. This finds other ids for the
/// layers and entities that are new in `fresh` and are not the ones with their ids in `ours`. It
/// adds those to `baseline.renamed`.
void separateNewIds(const Json& fresh, const Json& ours, MapBaseline& baseline);

/// With the ids that separateNewIds has found, also where properties refer to them.
Json withSeparateIds(Json level, const MapBaseline& baseline);

} // namespace playbench::editor

#pragma once

#include "editor/exchange/maps/reimport/map_job.h"

/// Several maps may feed one level: its source, its extracts, and copies of those.
namespace playbench::editor {

/// Whether `later` has all that `earlier` has changed since `start`. It is then a newer version of
/// that, and else someone else's. `type` is "levels" or "tilesets". Throws BadMap.
bool holdsChanges(const Project& project, const std::string& type, const Json& start,
                  const Json& earlier, const Json& later);

/// Nothing tells an extract that was moved and then changed back from someone else's copy, so this
/// says what was assumed, and keeps a copy of the record.
void keepBeforeMovedExtract(MapJob& job, const Record& record, const std::string& movedFrom);

/// Two maps give the same numbers to what is added to each. This finds other ids for the layers and
/// entities that are new in `fresh`, where those ids mean something else in the level, or in
/// another of its maps though the level has lost it, or are retired. It adds them to
/// `baseline.renamed`.
void separateNewIds(MapJob& job, const Json& fresh, const RecordPtr& level, MapBaseline& baseline);

/// Adds to `mark.retired` what an import takes out of the level and of all its baselines. `mark`
/// and `after` are the level's mark and value with that import.
void retireLostIds(ImportMark& mark, const RecordPtr& before, const Json& after);

/// With the ids that separateNewIds has found, also where properties refer to them.
Json withSeparateIds(Json level, const MapBaseline& baseline);

} // namespace playbench::editor

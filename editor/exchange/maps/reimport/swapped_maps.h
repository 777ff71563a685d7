#pragma once

#include "editor/exchange/maps/reimport/map_job.h"

#include <functional>

/// Tiled maps that have taken each other's names, as they do when they are renumbered.
namespace playbench::editor {

/// The level that a Tiled map gives. Null for an extract, and for what is no map or cannot be read.
using ReadMapLevel = std::function<Json(const std::filesystem::path&)>;

/// Throws BadMap if the map's path says that it is the level `id`, and the content of the maps says
/// otherwise. Only the user knows whether a level goes with its file's name or with its content.
void refuseSwappedMap(const MapJob& job, const std::string& id, const Json& fresh,
                      const ReadMapLevel& read);

/// For maps that were also edited too much to be sure. Warns, and keeps a copy of the level, if
/// content is clearly more like what another path last held than like what its own did.
void warnOfSwappedMap(MapJob& job, const std::string& id, const Json& fresh,
                      const ReadMapLevel& read);

} // namespace playbench::editor

#pragma once

#include "editor/exchange/maps/map_fields.h"
#include "editor/levels/level.h"

#include <functional>

/// Where a map's tiles lie, in its own cells.

namespace playbench::editor {

/// "the layer 'Ground'"
std::string placeOfLayer(const Json& layer);

/// The cells that become the level. A map past a limit is refused before any tile is unpacked.
/// `frame` is where an extracted level lay, in the form of a chunk, or null. Throws BadMap.
CellBox boundsOfMap(Fields& map, const Json* frame);

/// Calls `visit` with each cell of a tile layer that is not empty, and its tile number.
void forEachTiledCell(Fields& layer, bool isInfinite,
                      const std::function<void(Cell, std::uint32_t)>& visit);

} // namespace playbench::editor

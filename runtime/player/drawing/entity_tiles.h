#pragma once

#include "runtime/content/tile_art.h"
#include "runtime/sim/api/map/area.h"

/// Where an entity's tile is drawn, for the game and the editor alike.

namespace playbench::player {

/// How low an entity stands. Without a tileset, that is at its corner.
inline float depthOf(const sim::Area& area, const content::TilesetDef* tileset) {
    const Vec2 shares = tileset != nullptr ? content::sharesOf(tileset->anchor) : Vec2();
    return area.toLevel({area.size.x * shares.x, area.size.y * shares.y}).y;
}

/// The tileset's offset in the area's own coordinates. It is stretched along with the tile, whose
/// own size is `picture`.
inline Vec2 tileShiftOf(const sim::Area& area, const content::TilesetDef& tileset, Vec2 picture) {
    return {static_cast<float>(tileset.offsetX) * area.size.x / std::max(picture.x, 1.0F),
            static_cast<float>(tileset.offsetY) * area.size.y / std::max(picture.y, 1.0F)};
}

} // namespace playbench::player

#pragma once

#include "runtime/content/tile_art.h"
#include "runtime/player/drawing/figure.h"

#include <tuple>

namespace playbench::player {

/// A tile or a layer's image, as it is to appear.
struct TileLook {
    /// Null for the whole of `image`.
    const content::TilesetDef* tileset = nullptr;
    int index = 0;
    std::uint32_t flips = 0;
    std::string image = {};
    std::uint32_t tint = 0xFFFFFFFFU;
    /// Pixels of the result to one of the image.
    float scale = 1;

    friend auto operator<=>(const TileLook&, const TileLook&) = default;
};

/// A scaled size is rounded up, so that neighbouring tiles leave no seam. Empty if there is no art.
Pixels pixelsOf(content::TileArt& art, const TileLook& look);

} // namespace playbench::player

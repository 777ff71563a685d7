#include "runtime/player/drawing/tile_textures.h"

#include "runtime/player/drawing/sprite.h"

#include <cmath>

namespace playbench::player {

Pixels pixelsOf(content::TileArt& art, const TileLook& look) {
    const auto channel = [&](unsigned shift) {
        return static_cast<std::uint8_t>(look.tint >> shift);
    };
    const content::Image image =
        content::tinted(look.tileset != nullptr ? art.cut(*look.tileset, look.index, look.flips)
                                                : art.image(look.image),
                        {channel(16), channel(8), channel(0)}, channel(24) / 255.0);
    const auto scaled = [&](int length) {
        return static_cast<int>(std::ceil(static_cast<float>(length) * look.scale));
    };
    return image.width == 0 ? Pixels() : resized(image, scaled(image.width), scaled(image.height));
}

} // namespace playbench::player

#pragma once

#include "runtime/content/assets.h"
#include "runtime/player/drawing/figure.h"

namespace playbench::player {

/// One frame of an image, as it is to appear.
struct SpriteFrame {
    std::string path;
    int columns = 1;
    int rows = 1;
    int frame = 0;
    /// Of its longer side, in pixels.
    int size = 1;
    bool isMirrored = false;
    /// Mixed in by its alpha.
    Rgba tint = {0, 0, 0, 0};

    friend auto operator<=>(const SpriteFrame&, const SpriteFrame&) = default;
};

/// Enlarging keeps pixels sharp, and shrinking averages them.
Pixels cutFrame(const content::Image& image, const SpriteFrame& wanted);

/// The whole image at another size, in the same way.
Pixels resized(const content::Image& image, int width, int height);

} // namespace playbench::player

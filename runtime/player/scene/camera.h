#pragma once

#include "runtime/sim/api/frame.h"

namespace playbench::player {

struct Camera {
    Vec2 centre;
    /// Pixels of the picture to one of the level.
    float zoom = 1;
};

/// It keeps every living player in the picture, or the whole level if the mode says so.
Camera cameraOf(const sim::Frame& frame, Vec2 pixelSize);

} // namespace playbench::player

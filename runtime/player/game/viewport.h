#pragma once

#include "runtime/player/scene/camera.h"
#include "runtime/player/screens/menu.h"
#include "runtime/sim/api/frame.h"

namespace playbench::player {

/// The size at which the game was last drawn, which relates pixels to the level and to the screens.
struct Viewport {
    Vec2 size = {1280, 720};

    Camera camera(const sim::Frame& frame) const { return cameraOf(frame, size); }

    Vec2 levelToPixel(const Camera& camera, Vec2 point) const {
        return (point - camera.centre) * camera.zoom + size * 0.5F;
    }
    Vec2 pixelToLevel(const Camera& camera, Vec2 pixel) const {
        return camera.centre + (pixel - size * 0.5F) * (1 / camera.zoom);
    }

    /// The whole picture, in the units of the screens.
    Box screen() const { return {0, 0, size.x / screenScale(size), size.y / screenScale(size)}; }
    Vec2 screenToPixel(Vec2 point) const { return point * screenScale(size); }
    Vec2 pixelToScreen(Vec2 pixel) const { return pixel * (1 / screenScale(size)); }
};

} // namespace playbench::player

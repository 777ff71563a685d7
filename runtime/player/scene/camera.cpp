#include "runtime/player/scene/camera.h"

#include "runtime/player/screens/menu.h"
#include "runtime/sim/api/frame.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace playbench::player {

Camera cameraOf(const sim::Frame& frame, Vec2 pixelSize) {
    if (frame.rules().feel.camera == content::Camera::WholeLevel) {
        // It fits between the HUD's top and bottom rows.
        const float head = 72 * screenScale(pixelSize);
        const float foot = 54 * screenScale(pixelSize);
        const Vec2 size = frame.level.size;
        const float zoom = std::max(
            0.01F, std::min(pixelSize.x / (size.x + 24), (pixelSize.y - head - foot) / size.y));
        return {size * 0.5F - Vec2{0, (head - foot) / 2 / zoom}, zoom};
    }
    // No window shows one player more of the level than this, so what spawns off screen does so in
    // any window.
    constexpr Vec2 widestView = {1280, 720};
    const float zoom = std::max(pixelSize.x / widestView.x, pixelSize.y / widestView.y) *
                       static_cast<float>(frame.rules().feel.zoom);
    const bool anyLives = std::ranges::any_of(frame.players, &sim::PlayerView::isAlive);
    std::optional<Vec2> least;
    Vec2 greatest;
    for (const sim::PlayerView& player : frame.players) {
        if (anyLives ? player.isAlive : player.body != sim::nobody) {
            const Vec2 spot = frame.bodies.position(player.body);
            least = Vec2{std::min(least.value_or(spot).x, spot.x),
                         std::min(least.value_or(spot).y, spot.y)};
            greatest = {std::max(greatest.x, spot.x), std::max(greatest.y, spot.y)};
        }
    }
    if (!least) {
        return {frame.level.start, zoom};
    }
    const Vec2 apart = (greatest - *least) * zoom;
    // In steps, because every new zoom has its sprites made anew.
    const float tooWide =
        std::ceil(std::max({1.0F, apart.x / pixelSize.x / 0.7F, apart.y / pixelSize.y / 0.6F}) *
                  16) /
        16;
    return {(*least + greatest) * 0.5F, zoom / tooWide};
}

} // namespace playbench::player

#include "runtime/player/scene/camera.h"

#include "runtime/player/screens/menu.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace playbench::player {

Camera cameraOf(const sim::World& world, Vec2 pixelSize) {
    if (world.rules().feel.camera == content::Camera::WholeLevel) {
        // Between the HUD's head and its foot.
        const float head = 72 * screenScale(pixelSize);
        const float foot = 54 * screenScale(pixelSize);
        const Vec2 size = sim::levelSize(world);
        const float zoom = std::max(
            0.01F, std::min(pixelSize.x / (size.x + 24), (pixelSize.y - head - foot) / size.y));
        return {size * 0.5F - Vec2{0, (head - foot) / 2 / zoom}, zoom};
    }
    // No window shows one player more of the level than this, so what spawns off screen does so in
    // any window.
    constexpr Vec2 widestView = {1280, 720};
    const float zoom = std::max(pixelSize.x / widestView.x, pixelSize.y / widestView.y) *
                       static_cast<float>(world.rules().feel.zoom);
    const bool anyLives = sim::nearestPlayer(world, {}) != sim::nobody;
    std::optional<Vec2> least;
    Vec2 greatest;
    for (const sim::Player& player : world.players) {
        if (const sim::Row body =
                anyLives ? sim::livingBody(world, player) : sim::rowOf(world, player.body);
            body != sim::nobody) {
            const Vec2 spot = world.actors.position(body);
            least = Vec2{std::min(least.value_or(spot).x, spot.x),
                         std::min(least.value_or(spot).y, spot.y)};
            greatest = {std::max(greatest.x, spot.x), std::max(greatest.y, spot.y)};
        }
    }
    if (!least) {
        return {world.level.start, zoom};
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

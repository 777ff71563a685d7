#include "runtime/player/game/view.h"

#include "runtime/player/scene/scene.h"
#include "runtime/player/screens/hud.h"

#include <algorithm>

namespace playbench::player {
namespace {

/// From 0 to 1 on the way out of a level, and back on arriving.
float darknessOf(const sim::World& world) {
    const auto ticks = static_cast<float>(ticksFor(world.rules().story.fadeTime));
    if (world.level.transition.isUnderway()) {
        return std::clamp(
            1 - static_cast<float>(world.level.transition.endsAt - world.tick) / ticks, 0.0F, 1.0F);
    }
    return world.level.arrivedAt > 0 && world.offers.empty()
               ? std::max(0.0F,
                          1 - static_cast<float>(world.tick - world.level.arrivedAt + 1) / ticks)
               : 0;
}

void drawHurtBorder(Canvas& canvas, float hurtFlash) {
    constexpr int bands = 6;
    constexpr float width = 5;
    for (int band = 0; band < bands && hurtFlash > 0; ++band) {
        const Box box = canvas.visible().grown(-width * static_cast<float>(band));
        const Rgba color = palette::bad.faded(hurtFlash * 0.06F * static_cast<float>(bands - band));
        canvas.fill({box.x, box.y, box.width, width}, color);
        canvas.fill({box.x, box.bottom() - width, box.width, width}, color);
        canvas.fill({box.x, box.y + width, width, box.height - 2 * width}, color);
        canvas.fill({box.right() - width, box.y + width, width, box.height - 2 * width}, color);
    }
}

} // namespace

void View::draw(Canvas& canvas) {
    canvas.beginFrame(palette::night);
    canvas.setFont(session_.world().content->project().font.value_or(""));
    viewport_.size = canvas.pixelSize();
    drawWorld(canvas);
    canvas.setView(screenScale(viewport_.size));
    if (const float darkness = darknessOf(session_.world()); darkness > 0) {
        canvas.fill(canvas.visible(), palette::black.faded(darkness));
    }
    drawHurtBorder(canvas, feedback_.effects.hurtFlash());
    drawInterface(canvas);
    if (const float evolutionFlash = feedback_.effects.evolutionFlash(); evolutionFlash > 0) {
        canvas.fill(canvas.visible(), palette::white.faded(0.7F * evolutionFlash * evolutionFlash));
    }
}

void View::drawWorld(Canvas& canvas) const {
    const sim::World& world = session_.world();
    const Effects& effects = feedback_.effects;
    // In steps, because every new zoom has its sprites made anew.
    const float pulse = 1 + std::round(sineOfTurns(effects.evolutionFlash() / 2) * 6) * 0.025F;
    const Camera camera = viewport_.camera(world);
    const float zoom = camera.zoom * pulse;
    canvas.setView(zoom, camera.centre + effects.shake() - viewport_.size * (0.5F / zoom));
    drawScene(canvas, world, effects);
    drawOverlays(canvas, world, overlays_, picked_);
}

void View::drawInterface(Canvas& canvas) const {
    const sim::World& world = session_.world();
    const std::optional<Menu> open = menus_.current();
    // A screen with a table of facts needs the HUD's space, and repeats what it shows.
    if (!open || open->facts.empty()) {
        canvas.setView(hudScale(viewport_.size));
        drawHud(canvas, world, seats_.keyLabels());
        canvas.setView(screenScale(viewport_.size));
    }
    if (open) {
        drawMenu(canvas, *open, std::min(menus_.selected(), open->entryCount() - 1));
    } else {
        drawBanner(canvas, world);
    }
    feedback_.notices.draw(canvas);
}

void View::pick(Vec2 pixel) {
    const sim::World& world = session_.world();
    picked_ = replay::pickAt(world, viewport_.pixelToLevel(viewport_.camera(world), pixel));
}

} // namespace playbench::player

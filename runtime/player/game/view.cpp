#include "runtime/player/game/view.h"

#include "runtime/base/ticks.h"
#include "runtime/player/scene/scene.h"
#include "runtime/player/screens/hud.h"
#include "runtime/sim/api/frame.h"

#include <algorithm>

namespace playbench::player {
namespace {

/// From 0 to 1 on the way out of a level, and back on arriving.
float darknessOf(const sim::Frame& frame) {
    const auto ticks = static_cast<float>(ticksFor(frame.rules().story.fadeTime));
    if (frame.level.leavesAt) {
        return std::clamp(1 - static_cast<float>(*frame.level.leavesAt - frame.tick) / ticks, 0.0F,
                          1.0F);
    }
    return frame.level.arrivedAt > 0 && frame.offers.empty()
               ? std::max(0.0F,
                          1 - static_cast<float>(frame.tick - frame.level.arrivedAt + 1) / ticks)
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
    canvas.setFont(session_.frame().content->project().font.value_or(""));
    viewport_.size = canvas.pixelSize();
    drawWorld(canvas);
    canvas.setView(screenScale(viewport_.size));
    if (const float darkness = darknessOf(session_.frame()); darkness > 0) {
        canvas.fill(canvas.visible(), palette::black.faded(darkness));
    }
    drawHurtBorder(canvas, feedback_.effects.hurtFlash());
    drawInterface(canvas);
    if (const float evolutionFlash = feedback_.effects.evolutionFlash(); evolutionFlash > 0) {
        canvas.fill(canvas.visible(), palette::white.faded(0.7F * evolutionFlash * evolutionFlash));
    }
}

void View::drawWorld(Canvas& canvas) const {
    const sim::Frame& frame = session_.frame();
    const Effects& effects = feedback_.effects;
    // In steps, because every new zoom has its sprites made anew.
    const float pulse = 1 + std::round(sineOfTurns(effects.evolutionFlash() / 2) * 6) * 0.025F;
    const Camera camera = viewport_.camera(frame);
    const float zoom = camera.zoom * pulse;
    canvas.setView(zoom, camera.centre + effects.shake() - viewport_.size * (0.5F / zoom));
    drawScene(canvas, session_.simulation(), effects);
    drawOverlays(canvas, session_.simulation(), overlays_, picked_);
}

void View::drawInterface(Canvas& canvas) const {
    const sim::Frame& frame = session_.frame();
    const std::optional<Menu> open = menus_.current();
    // A screen with a table of facts needs the HUD's space, and repeats what it shows.
    if (!open || open->facts.empty()) {
        canvas.setView(hudScale(viewport_.size));
        drawHud(canvas, session_.simulation(), seats_.keyLabels());
        canvas.setView(screenScale(viewport_.size));
    }
    if (open) {
        drawMenu(canvas, *open, std::min(menus_.selected(), open->entryCount() - 1));
    } else {
        drawBanner(canvas, frame);
    }
    feedback_.notices.draw(canvas);
}

void View::pick(Vec2 pixel) {
    picked_ = replay::pickAt(session_.simulation(),
                             viewport_.pixelToLevel(viewport_.camera(session_.frame()), pixel));
}

} // namespace playbench::player

#include "runtime/player/scene/preview.h"

#include "runtime/base/ticks.h"
#include "runtime/player/scene/scene.h"
#include "runtime/sim/api/questions/run.h"

namespace playbench::player {

Preview::Preview(content::ContentPtr content, sim::RunSetup setup, const std::string& enemy)
    : content_(std::move(content)), setup_(std::move(setup)) {
    setup_.isPractice = true;
    setup_.isInvulnerable = true;
    setup_.enemies = {enemy};
    restart();
}

void Preview::advance(int ticks) {
    constexpr int loopTicks = 6 * ticksPerSecond;
    for (int tick = 0; tick < ticks && simulation_; ++tick) {
        const bool wasShown = sim::rowOf(*simulation_, enemy_) != sim::nobody;
        simulation_->step();
        const bool hasFallen = wasShown && sim::rowOf(*simulation_, enemy_) == sim::nobody;
        if (hasFallen || simulation_->tick() >= loopTicks) {
            restart();
        }
    }
}

void Preview::draw(Canvas& canvas) const {
    canvas.beginFrame(palette::night);
    const sim::Row row = simulation_ ? sim::rowOf(*simulation_, enemy_) : sim::nobody;
    if (row == sim::nobody) {
        return;
    }
    const sim::Bodies& bodies = simulation_->frame().bodies;
    // All but the largest enemies are shown at one scale, so that their sizes compare.
    const float zoom = canvas.pixelSize().y / std::max(90.0F, bodies.radius[row] * 2.8F);
    canvas.setView(zoom, bodies.position(row) - canvas.pixelSize() * (0.5F / zoom));
    drawScene(canvas, *simulation_, Effects());
}

void Preview::restart() {
    auto started = sim::Simulation::start(content_, setup_);
    simulation_.reset();
    if (started) {
        simulation_ = std::move(*started);
        const sim::Bodies& bodies = simulation_->frame().bodies;
        sim::Row first = 0;
        while (first < bodies.count && !bodies.enemy[first]) {
            ++first;
        }
        enemy_ = first < bodies.count ? bodies.handle[first] : sim::Handle();
    }
}

} // namespace playbench::player

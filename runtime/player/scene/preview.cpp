#include "runtime/player/scene/preview.h"

#include "runtime/player/scene/scene.h"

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
        const bool wasShown = sim::rowOf(simulation_->world(), enemy_) != sim::nobody;
        simulation_->step();
        const bool hasFallen = wasShown && sim::rowOf(simulation_->world(), enemy_) == sim::nobody;
        if (hasFallen || simulation_->tick() >= loopTicks) {
            restart();
        }
    }
}

void Preview::draw(Canvas& canvas) const {
    canvas.beginFrame(palette::night);
    const sim::Row row = simulation_ ? sim::rowOf(simulation_->world(), enemy_) : sim::nobody;
    if (row == sim::nobody) {
        return;
    }
    const sim::World& world = simulation_->world();
    // All but the largest enemies are shown at one scale, so that their sizes compare.
    const float zoom = canvas.pixelSize().y / std::max(90.0F, world.actors.radius[row] * 2.8F);
    canvas.setView(zoom, world.actors.position(row) - canvas.pixelSize() * (0.5F / zoom));
    drawScene(canvas, world, Effects());
}

void Preview::restart() {
    auto started = sim::Simulation::start(content_, setup_);
    simulation_.reset();
    if (started) {
        simulation_ = std::move(*started);
        const auto& actors = simulation_->world().actors.identity;
        const auto first =
            std::ranges::find_if(actors, [](const auto& one) { return bool(one.enemy); });
        enemy_ = first != actors.end() ? first->handle : sim::Handle();
    }
}

} // namespace playbench::player

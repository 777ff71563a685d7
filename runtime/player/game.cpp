#include "runtime/player/game.h"

#include "runtime/player/scene/scene.h"
#include "runtime/player/screens/hud.h"
#include "runtime/player/screens/screens.h"
#include "runtime/save/save_file.h"
#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/rules/items/offers.h"
#include "runtime/sim/rules/saving/saved_game.h"
#include "runtime/sim/rules/story/conversation.h"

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

void drawPain(Canvas& canvas, float pain) {
    constexpr int bands = 6;
    constexpr float width = 5;
    for (int band = 0; band < bands && pain > 0; ++band) {
        const Box box = canvas.visible().grown(-width * static_cast<float>(band));
        const Rgba color = palette::bad.faded(pain * 0.06F * static_cast<float>(bands - band));
        canvas.fill({box.x, box.y, box.width, width}, color);
        canvas.fill({box.x, box.bottom() - width, box.width, width}, color);
        canvas.fill({box.x, box.y + width, width, box.height - 2 * width}, color);
        canvas.fill({box.right() - width, box.y + width, width, box.height - 2 * width}, color);
    }
}

} // namespace

Game::Game(sim::Simulation simulation, Soundtrack* soundtrack,
           const std::filesystem::path& saveFile)
    : Game(replay::Playthrough(std::move(simulation)), soundtrack) {
    const sim::World& world = this->simulation().world();
    keeper_ = save::Keeper(saveFile, *world.content, world.content->idOf(world.mode));
}

void Game::advance(double seconds) {
    constexpr double longestFrame = 0.1;
    seconds = std::min(seconds, longestFrame);
    speechSeconds_ += isPaused_ ? 0 : seconds;
    notices_.advance(isFrozen_ ? 0 : seconds);
    if (hasBot() && keeper_.waitsForAnswer(simulation().world())) {
        keeper_.answer(false);
    }
    const std::optional<Menu> open = menu();
    menuSeconds_ = open ? menuSeconds_ + seconds : 0;
    selected_ = open ? std::min(selected_, open->entryCount() - 1) : 0;
    if (seats_[0].takePointerMoved() && open) {
        selected_ = entryUnderPointer(*open).value_or(selected_);
    }
    takeTyped();
    for (int player = 0; player < limits::players; ++player) {
        for (const Button button : seats_.at(player).takePresses()) {
            press(player, button);
        }
    }
    if (soundtrack_ != nullptr) {
        soundtrack_->updateMusic(simulation().world(), isPaused_);
    }
    if (isPaused_ || isAsking()) {
        return;
    }
    stoppedSeconds_ = std::max(stoppedSeconds_ - seconds, effects_.takeHitStop());
    if (stoppedSeconds_ > 0 && speed_ <= 1) {
        return;
    }
    seconds *= speed_;
    effects_.advance(static_cast<float>(seconds));
    // Rounding keeps a display that runs at about 60 Hz on one tick a frame.
    for (owedSeconds_ += seconds; owedSeconds_ > secondsPerTick / 2;
         owedSeconds_ -= secondsPerTick) {
        if (!isPaused_) {
            playTick();
        }
    }
}

void Game::draw(Canvas& canvas) {
    const sim::World& world = simulation().world();
    canvas.beginFrame(palette::night);
    canvas.setFont(world.content->project().font.value_or(""));
    pixelSize_ = canvas.pixelSize();
    // In steps, because every new zoom has its sprites made anew.
    const float pulse = 1 + std::round(sineOfTurns(effects_.glory() / 2) * 6) * 0.025F;
    const Camera camera = cameraOf(world, pixelSize_);
    const float zoom = camera.zoom * pulse;
    canvas.setView(zoom, camera.centre + effects_.shake() - pixelSize_ * (0.5F / zoom));
    drawScene(canvas, world, effects_);
    drawOverlays(canvas, world, overlays_, picked_);
    canvas.setView(screenScale(pixelSize_));
    if (const float darkness = darknessOf(world); darkness > 0) {
        canvas.fill(canvas.visible(), palette::black.faded(darkness));
    }
    drawPain(canvas, effects_.pain());
    const std::optional<Menu> open = menu();
    // A screen with facts of its own needs the room, and says the same.
    if (!open || open->facts.empty()) {
        canvas.setView(hudScale(pixelSize_));
        drawHud(canvas, world, keyLabels_);
        canvas.setView(screenScale(pixelSize_));
    }
    if (open) {
        drawMenu(canvas, *open, std::min(selected_, open->entryCount() - 1));
    } else {
        drawBanner(canvas, world);
    }
    notices_.draw(canvas);
    if (const float glory = effects_.glory(); glory > 0) {
        canvas.fill(canvas.visible(), palette::white.faded(0.7F * glory * glory));
    }
}

Status Game::apply(const sim::Command& command) {
    Status status = run_.apply(command);
    report(tape_.follow(run_));
    observe();
    return status;
}

void Game::setPaused(bool paused) {
    isPaused_ = paused && simulation().outcome() == sim::Outcome::Playing;
    isFrozen_ = false;
    selected_ = 0;
}

void Game::freeze() {
    setPaused(true);
    isFrozen_ = true;
}

void Game::playTick() {
    const bool wasInThePast = run_.isInThePast();
    // A recording that has diverged is only played on by taking it over.
    if (!wasInThePast && run_.divergence()) {
        return freeze();
    }
    for (bots::Bot& bot : wasInThePast ? std::span<bots::Bot>() : bots_) {
        if (const auto command = bot.decide(simulation().world())) {
            report(apply(*command));
        }
    }
    if (!wasInThePast && bots_.empty()) {
        sendInput();
    }
    report(tape_.follow(run_));
    run_.step();
    observe();
    watchCondition();
    if (wasInThePast && !run_.isInThePast()) {
        freeze();
    }
}

void Game::sendInput() {
    const sim::World& world = simulation().world();
    const Camera camera = cameraOf(world, pixelSize_);
    for (int player = 0; player < std::ssize(world.players); ++player) {
        const sim::Row body = sim::livingBody(world, world.players[player]);
        const sim::Input tapped = std::exchange(tapped_.at(player), {});
        if (body == sim::nobody || !world.offers.empty() ||
            world.outcome != sim::Outcome::Playing) {
            continue;
        }
        const bool isByHand = sim::attacksByHand(world, body);
        sim::Input input = seats_.at(player).input(
            (world.actors.position(body) - camera.centre) * camera.zoom + pixelSize_ * 0.5F,
            isByHand);
        input.dash = tapped.dash;
        input.attack = input.attack || (isByHand && tapped.attack);
        if (input != world.players[player].input) {
            [[maybe_unused]] const Status sent = run_.apply(replay::SetInput{player, input});
            assert(sent);
        }
    }
}

void Game::observe() {
    effects_.observe(simulation().world());
    notices_.observe(simulation().world());
    if (soundtrack_ != nullptr) {
        soundtrack_->observe(simulation().world(),
                             cameraOf(simulation().world(), pixelSize_).centre);
    }
    const sim::World& world = simulation().world();
    if (run_.isInThePast()) {
        return;
    }
    report(keeper_.follow(world));
    if (world.rules().saving.onTravel &&
        std::ranges::count(world.events, sim::EventKind::Arrive, &sim::Event::kind) != 0 &&
        savesUnasked()) {
        save();
    }
}

Box Game::screen() const {
    const float scale = screenScale(pixelSize_);
    return {0, 0, pixelSize_.x / scale, pixelSize_.y / scale};
}

} // namespace playbench::player

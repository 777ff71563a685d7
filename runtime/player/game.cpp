#include "runtime/player/game.h"

#include "runtime/player/scene/scene.h"
#include "runtime/player/screens/hud.h"
#include "runtime/player/screens/screens.h"

#include <algorithm>

namespace playbench::player {
namespace {

constexpr int localPlayer = 0;

/// No window shows more of the level than this, so what spawns off screen does so in any window.
constexpr Vec2 widestView = {1280, 720};

/// Screens are laid out for at least this many units.
constexpr Vec2 smallestScreen = {760, 520};

float screenScale(Vec2 pixelSize) {
    const float fitting = std::min(pixelSize.x / smallestScreen.x, pixelSize.y / smallestScreen.y);
    return fitting > 1 ? 1 + (fitting - 1) * 0.7F : fitting;
}

Vec2 focusOf(const sim::World& world) {
    const sim::Row body = sim::rowOf(world, world.players[localPlayer].body);
    return body != sim::nobody ? world.actors.position(body) : world.level.start;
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

void Game::advance(double seconds) {
    constexpr double longestFrame = 0.1;
    seconds = std::min(seconds, longestFrame);
    const std::optional<Menu> open = menu();
    menuSeconds_ = open ? menuSeconds_ + seconds : 0;
    selected_ = open ? std::min(selected_, open->entryCount() - 1) : 0;
    if (controls_.takePointerMoved() && open) {
        selected_ = entryUnderPointer(*open).value_or(selected_);
    }
    for (const Button button : controls_.takePresses()) {
        press(button);
    }
    if (soundtrack_ != nullptr) {
        soundtrack_->updateMusic(simulation_.world(), isPaused_);
    }
    if (isPaused_) {
        return;
    }
    effects_.advance(static_cast<float>(seconds));
    // Rounding keeps a display that runs at about 60 Hz on one tick a frame.
    for (owedSeconds_ += seconds; owedSeconds_ > secondsPerTick / 2;
         owedSeconds_ -= secondsPerTick) {
        playTick();
    }
}

void Game::draw(Canvas& canvas) {
    const sim::World& world = simulation_.world();
    canvas.beginFrame(palette::night);
    pixelSize_ = canvas.pixelSize();
    // In steps, because every new zoom has its sprites made anew.
    const float pulse = 1 + std::round(sineOfTurns(effects_.glory() / 2) * 6) * 0.025F;
    const float zoom = std::max(pixelSize_.x / widestView.x, pixelSize_.y / widestView.y) * pulse;
    canvas.setView(zoom, focusOf(world) + effects_.shake() - pixelSize_ * (0.5F / zoom));
    drawScene(canvas, world, effects_);
    canvas.setView(screenScale(pixelSize_));
    drawPain(canvas, effects_.pain());
    const std::optional<Menu> open = menu();
    // A screen with facts of its own needs the room, and says the same.
    if (!open || open->facts.empty()) {
        drawHud(canvas, world, world.players[localPlayer]);
    }
    if (open) {
        drawMenu(canvas, *open, std::min(selected_, open->entryCount() - 1));
    } else {
        drawBanner(canvas, world);
    }
    if (const float glory = effects_.glory(); glory > 0) {
        canvas.fill(canvas.visible(), palette::white.faded(0.7F * glory * glory));
    }
}

Status Game::apply(const sim::Command& command) {
    simulation_.clearEvents();
    Status status = simulation_.apply(command);
    observe();
    return status;
}

void Game::setPaused(bool paused) {
    isPaused_ = paused && simulation_.outcome() == sim::Outcome::Playing;
    isFrozen_ = false;
    selected_ = 0;
}

void Game::freeze() {
    setPaused(true);
    isFrozen_ = true;
}

std::optional<Menu> Game::menu() const {
    return menuFor(simulation_.world(), localPlayer, isPaused_ && !isFrozen_);
}

Vec2 Game::pixelOfEntry(int index) const {
    const std::optional<Menu> open = menu();
    return open ? layOut(*open, screen(), selected_).entries.at(index).centre() *
                      screenScale(pixelSize_)
                : Vec2{};
}

void Game::press(Button button) {
    if (button == Button::Pause) {
        setPaused(!isPaused_);
    } else if (const std::optional<Menu> open = menu()) {
        pressInMenu(*open, button);
    } else if (button == Button::Dash && !isPaused_) {
        wantsDash_ = true;
    }
}

void Game::pressInMenu(const Menu& menu, Button button) {
    // A dash that was meant for the game should not answer a screen that has only just opened.
    constexpr double readingSeconds = 0.3;
    if (button <= Button::Right) {
        selected_ = neighbourOf(menu, selected_, button);
    } else if (button == Button::Confirm ||
               (button == Button::Dash && menuSeconds_ > readingSeconds)) {
        activate(menu, selected_);
    } else if (const auto entry = entryUnderPointer(menu); button == Button::Pointer && entry) {
        activate(menu, *entry);
    } else if (const int card = static_cast<int>(button) - static_cast<int>(Button::FirstCard);
               card >= 0 && card < std::ssize(menu.cards)) {
        activate(menu, card);
    }
}

std::optional<int> Game::entryUnderPointer(const Menu& menu) const {
    const Vec2 point = controls_.pointer().value_or(Vec2{-1, -1}) * (1 / screenScale(pixelSize_));
    const std::vector<Box> boxes = layOut(menu, screen(), selected_).entries;
    const auto box = std::ranges::find_if(boxes, [&](Box one) { return one.contains(point); });
    return box != boxes.end() ? std::optional(static_cast<int>(box - boxes.begin())) : std::nullopt;
}

void Game::activate(const Menu& menu, int index) {
    const MenuEntry& entry = menu.entry(index);
    if (entry.intent == Intent::Resume) {
        setPaused(false);
    } else if (entry.intent != Intent::Choose) {
        request_ = entry.intent;
    } else if (entry.enabled && apply(sim::Choose{localPlayer, entry.option})) {
        const std::optional<Menu> next = this->menu();
        selected_ = next && next->title.text == menu.title.text
                        ? std::min(index, next->entryCount() - 1)
                        : 0;
    }
}

void Game::playTick() {
    sim::Input input = controls_.input(pixelSize_ * 0.5F);
    input.dash = std::exchange(wantsDash_, false);
    if (input != simulation_.world().players[localPlayer].input) {
        [[maybe_unused]] const Status sent = simulation_.apply(sim::SetInput{localPlayer, input});
        assert(sent);
    }
    simulation_.step();
    observe();
}

void Game::observe() {
    effects_.observe(simulation_.world());
    if (soundtrack_ != nullptr) {
        soundtrack_->observe(simulation_.world(), focusOf(simulation_.world()));
    }
}

Box Game::screen() const {
    const float scale = screenScale(pixelSize_);
    return {0, 0, pixelSize_.x / scale, pixelSize_.y / scale};
}

} // namespace playbench::player

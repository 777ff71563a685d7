#include "runtime/player/game.h"

#include "runtime/player/scene/scene.h"
#include "runtime/player/screens/hud.h"
#include "runtime/player/screens/screens.h"
#include "runtime/save/save_file.h"
#include "runtime/sim/players/offers.h"
#include "runtime/sim/story/conversation.h"
#include "runtime/sim/story/saving.h"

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

/// From 0 to 1 on the way out of a level, and back on arriving.
float darknessOf(const sim::World& world) {
    const auto ticks = static_cast<float>(ticksFor(world.rules().story.fadeTime));
    if (world.level.journey.to) {
        return std::clamp(1 - static_cast<float>(world.level.journey.endsAt - world.tick) / ticks,
                          0.0F, 1.0F);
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

Game::Game(sim::Simulation simulation, Soundtrack* soundtrack, std::filesystem::path saveFile)
    : simulation_(std::move(simulation)), soundtrack_(soundtrack), saveFile_(std::move(saveFile)) {
    std::error_code ignored;
    hasSave_ = std::filesystem::exists(saveFile_, ignored);
    observe();
}

void Game::advance(double seconds) {
    constexpr double longestFrame = 0.1;
    seconds = std::min(seconds, longestFrame);
    speechSeconds_ += isPaused_ ? 0 : seconds;
    notices_.advance(isFrozen_ ? 0 : seconds);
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
    stoppedSeconds_ = std::max(stoppedSeconds_ - seconds, effects_.takeHitStop());
    if (stoppedSeconds_ > 0) {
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
    canvas.setFont(world.content->project().font.value_or(""));
    pixelSize_ = canvas.pixelSize();
    // In steps, because every new zoom has its sprites made anew.
    const float pulse = 1 + std::round(sineOfTurns(effects_.glory() / 2) * 6) * 0.025F;
    const float zoom = std::max(pixelSize_.x / widestView.x, pixelSize_.y / widestView.y) *
                       static_cast<float>(world.rules().feel.zoom) * pulse;
    canvas.setView(zoom, focusOf(world) + effects_.shake() - pixelSize_ * (0.5F / zoom));
    drawScene(canvas, world, effects_);
    canvas.setView(screenScale(pixelSize_));
    if (const float darkness = darknessOf(world); darkness > 0) {
        canvas.fill(canvas.visible(), palette::black.faded(darkness));
    }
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
    notices_.draw(canvas);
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
    std::optional<Menu> open =
        menuFor(simulation_.world(), localPlayer, isPaused_ && !isFrozen_, surroundings());
    if (const double speed = simulation_.world().rules().story.textSpeed; open && speed > 0) {
        open->typed = static_cast<std::size_t>(forgivingFloor(speechSeconds_ * speed));
    }
    return open;
}

Surroundings Game::surroundings() const {
    const sim::World& world = simulation_.world();
    const bool saves = world.rules().story.canSave && !saveFile_.empty();
    // Half a conversation cannot be saved: its first lines would pay again.
    return {saves && sim::refuseUnlessFree(world, localPlayer), saves && hasSave_,
            soundtrack_ != nullptr ? std::optional(soundtrack_->mixer().volumes()) : std::nullopt};
}

void Game::save() {
    const sim::World& world = simulation_.world();
    const Status written = save::write(saveFile_, sim::savedGameOf(world));
    hasSave_ = hasSave_ || written;
    notices_.post(world, written ? Line{phrasesOf(world).saved, palette::good}
                                 : Line{written.error().message, palette::bad});
}

void Game::continueSaved() {
    const content::ContentPtr content = simulation_.world().content;
    const auto saved = save::read(saveFile_);
    auto next =
        saved ? sim::Simulation::start(
                    content, {.seed = simulation_.world().seed + saved->ticks, .saved = *saved})
              : saved.error();
    if (!next) {
        return notices_.post(simulation_.world(), {next.error().message, palette::bad});
    }
    simulation_ = std::move(*next);
    effects_ = {};
    setPaused(false);
    std::string missing;
    for (const std::string& name : sim::missingFrom(*content, *saved)) {
        missing += (missing.empty() ? "" : ", ") + name;
    }
    if (!missing.empty()) {
        notices_.post(simulation_.world(),
                      {say(phrasesOf(simulation_.world()).leftOut, missing), palette::bad});
    }
}

Vec2 Game::pixelOfEntry(int index) const {
    const std::optional<Menu> open = menu();
    return open ? layOut(*open, screen(), selected_).entries.at(index).centre() *
                      screenScale(pixelSize_)
                : Vec2{};
}

void Game::press(Button button) {
    const std::optional<Menu> open = menu();
    if (open && open->style == MenuStyle::List &&
        (button == Button::Pause || button == Button::Inventory)) {
        activate(*open, open->entryCount() - 1);
    } else if (button == Button::Pause) {
        setPaused(!isPaused_);
    } else if (open) {
        pressInMenu(*open, button);
    } else if (button == Button::Dash && !isPaused_) {
        wantsDash_ = true;
    } else if (button == Button::Inventory && !isPaused_) {
        // Refused in a mode without one.
        [[maybe_unused]] const Status opened = apply(sim::OpenInventory{localPlayer});
    } else if ((button == Button::Interact || button == Button::Confirm) && !isPaused_ &&
               apply(sim::Interact{localPlayer})) {
        speechSeconds_ = 0;
    }
}

void Game::pressInMenu(const Menu& menu, Button button) {
    // A dash that was meant for the game should not answer a screen that has only just opened.
    constexpr double readingSeconds = 0.3;
    const bool isSpeech = menu.style == MenuStyle::Speech;
    if (menu.isTyping()) {
        constexpr double longEnough = 1e6;
        speechSeconds_ = button > Button::Right ? longEnough : speechSeconds_;
    } else if (button <= Button::Right) {
        selected_ = neighbourOf(menu, selected_, button);
    } else if (button == Button::Confirm ||
               (button == Button::Interact && menu.style != MenuStyle::Cards) ||
               (button == Button::Pointer && isSpeech && menu.entryCount() == 1) ||
               (button == Button::Dash && menuSeconds_ > readingSeconds)) {
        activate(menu, selected_);
    } else if (const auto entry = entryUnderPointer(menu); button == Button::Pointer && entry) {
        activate(menu, *entry);
    } else if (const int card = static_cast<int>(button) - static_cast<int>(Button::FirstCard);
               card >= 0 && card < (isSpeech ? menu.entryCount() : std::ssize(menu.cards)) &&
               menu.style != MenuStyle::List) {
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
    } else if (entry.intent == Intent::Save) {
        save();
    } else if (entry.intent == Intent::Continue) {
        continueSaved();
    } else if (entry.intent >= Intent::MusicVolume) {
        Volumes volumes = soundtrack_->mixer().volumes();
        int& volume = entry.intent == Intent::MusicVolume ? volumes.music : volumes.effects;
        volume = volume == 0 ? 100 : volume - 25;
        soundtrack_->mixer().setVolumes(volumes);
    } else if (entry.intent != Intent::Choose) {
        request_ = entry.intent;
    } else if (entry.enabled && apply(sim::Choose{localPlayer, entry.option})) {
        const std::optional<Menu> next = this->menu();
        speechSeconds_ = 0;
        selected_ = next && next->style != MenuStyle::Speech && next->title.text == menu.title.text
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
    notices_.observe(simulation_.world());
    if (soundtrack_ != nullptr) {
        soundtrack_->observe(simulation_.world(), focusOf(simulation_.world()));
    }
}

Box Game::screen() const {
    const float scale = screenScale(pixelSize_);
    return {0, 0, pixelSize_.x / scale, pixelSize_.y / scale};
}

} // namespace playbench::player

#include "runtime/player/window.h"

#include "runtime/player/drawing/picture.h"
#include "runtime/player/game.h"
#include "runtime/player/input/gamepads.h"
#include "runtime/player/sound/speaker.h"

#include <SDL.h>

#include <chrono>
#include <thread>

namespace playbench::player {
namespace {

constexpr int windowWidth = 1280;
constexpr int windowHeight = 720;

/// By the place of a key, so that W A S D lie together on any layout.
std::optional<Binding> bindingOf(SDL_Scancode key) {
    static const std::map<SDL_Scancode, Binding> bindings = {
        {SDL_SCANCODE_W, {Button::Up}},
        {SDL_SCANCODE_UP, {Button::Up, 1}},
        {SDL_SCANCODE_S, {Button::Down}},
        {SDL_SCANCODE_DOWN, {Button::Down, 1}},
        {SDL_SCANCODE_A, {Button::Left}},
        {SDL_SCANCODE_LEFT, {Button::Left, 1}},
        {SDL_SCANCODE_D, {Button::Right}},
        {SDL_SCANCODE_RIGHT, {Button::Right, 1}},
        {SDL_SCANCODE_SPACE, {Button::Dash}},
        {SDL_SCANCODE_LSHIFT, {Button::Dash}},
        {SDL_SCANCODE_COMMA, {Button::Dash, 1}},
        {SDL_SCANCODE_F, {Button::Attack}},
        {SDL_SCANCODE_PERIOD, {Button::Attack, 1}},
        {SDL_SCANCODE_RETURN, {Button::Confirm, 1}},
        {SDL_SCANCODE_KP_ENTER, {Button::Confirm, 1}},
        {SDL_SCANCODE_ESCAPE, {Button::Pause}},
        {SDL_SCANCODE_P, {Button::Pause}},
        {SDL_SCANCODE_E, {Button::Interact}},
        {SDL_SCANCODE_I, {Button::Inventory}},
        {SDL_SCANCODE_H, {Button::Shapes}}};
    if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_6) {
        return Binding{cardButton(key - SDL_SCANCODE_1)};
    }
    const auto found = bindings.find(key);
    return found != bindings.end() ? std::optional(found->second) : std::nullopt;
}

void handle(const SDL_Event& event, Game& game) {
    Controls& controls = game.controls();
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
        const SDL_Scancode key = event.key.keysym.scancode;
        if (const auto binding = bindingOf(key)) {
            game.controls(binding->seat).set(binding->button, event.type == SDL_KEYDOWN, key);
        }
        if (key == SDL_SCANCODE_BACKSPACE && event.type == SDL_KEYDOWN) {
            controls.type('\b');
        }
    } else if (event.type == SDL_TEXTINPUT) {
        controls.type(event.text.text[0]);
    } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
        controls.set(event.button.button == SDL_BUTTON_LEFT ? Button::Pointer : Button::Dash,
                     event.type == SDL_MOUSEBUTTONDOWN);
    } else if (event.type == SDL_MOUSEMOTION) {
        controls.movePointer(
            {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)});
    } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST &&
               !game.menu()) {
        game.setPaused(true);
    }
}

std::filesystem::path dataFolder(const char* name) {
    const std::unique_ptr<char, void (*)(void*)> folder(SDL_GetPrefPath("Playbench", name),
                                                        SDL_free);
    return folder ? folder.get() : "";
}

/// Returns Retry or Quit.
Intent play(Game& game, SDL_Renderer* renderer, Canvas& canvas, Gamepads& gamepads) {
    using Clock = std::chrono::steady_clock;

    for (auto last = Clock::now();;) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT) {
                return Intent::Quit;
            }
            handle(event, game);
        }
        gamepads.poll(game.seats());
        const auto now = Clock::now();
        game.advance(std::chrono::duration<double>(now - std::exchange(last, now)).count());
        if (const auto request = game.takeRequest()) {
            return *request;
        }
        game.draw(canvas);
        SDL_RenderPresent(renderer);
        // Not every driver waits for the display.
        std::this_thread::sleep_until(now + std::chrono::milliseconds(8));
    }
}

} // namespace

Status playInWindow(const content::ContentPtr& content, const content::AssetReader& assets,
                    sim::RunSetup setup, const std::filesystem::path& saveFile,
                    const std::filesystem::path& recordings) {
    const auto failure = [] {
        return Error{std::string("Cannot open a window: ") + SDL_GetError() + ".", Fault::Io};
    };
    Gamepads gamepads;
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        return failure();
    }
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    if (driver == "offscreen" && SDL_GetHint(SDL_HINT_VIDEODRIVER) == nullptr) {
        return Error{"Cannot open a window: there is no display.", Fault::Io};
    }
    const std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window(
        SDL_CreateWindow(content->project().name.c_str(), SDL_WINDOWPOS_CENTERED,
                         SDL_WINDOWPOS_CENTERED, windowWidth, windowHeight, SDL_WINDOW_RESIZABLE),
        SDL_DestroyWindow);
    const std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> renderer(
        window ? SDL_CreateRenderer(window.get(), -1, SDL_RENDERER_PRESENTVSYNC) : nullptr,
        SDL_DestroyRenderer);
    if (!renderer) {
        return failure();
    }
    Canvas canvas(renderer.get(), assets);
    Speaker speaker;
    while (true) {
        Soundtrack soundtrack(speaker.mixer(), assets);
        auto game = Game::start(content, setup, &soundtrack, saveFile);
        if (!game) {
            return game.error();
        }
        game->record(recordings, assets);
        const Intent wish = play(*game, renderer.get(), canvas, gamepads);
        if (Status left = game->leave(wish); !left || wish == Intent::Quit) {
            return left;
        }
        setup = game->setup();
        ++setup.seed;
    }
}

Status saveScreenshot(const content::ContentPtr& content, const content::AssetReader& assets,
                      const sim::RunSetup& setup, const std::filesystem::path& file) {
    constexpr int frames = 9 * ticksPerSecond;
    sim::RunSetup trial = setup;
    trial.isTrial = true;
    auto simulation = sim::Simulation::start(content, trial);
    if (!simulation) {
        return simulation.error();
    }
    Game game(std::move(*simulation));
    for (int frame = 0; frame < frames; ++frame) {
        game.controls().set(cardButton(0), frame % 2 == 0);
        game.advance(secondsPerTick);
    }
    Picture picture(windowWidth, windowHeight, assets);
    game.draw(picture.canvas());
    return picture.savePng(file);
}

std::filesystem::path usualSaveFile(const std::string& game) {
    std::string name = game;
    std::ranges::replace(name, '/', '_');
    const std::filesystem::path folder = dataFolder("saves");
    return folder.empty() ? folder : folder / (name + ".json");
}

std::filesystem::path usualRecordingsFolder() {
    return dataFolder("recordings");
}

} // namespace playbench::player

#include "runtime/player/sdl/window.h"

#include "runtime/base/ticks.h"
#include "runtime/player/game/game.h"
#include "runtime/player/sdl/events.h"
#include "runtime/player/sdl/gamepads.h"
#include "runtime/player/sdl/picture.h"
#include "runtime/player/sdl/sdl_renderer.h"
#include "runtime/player/sdl/speaker.h"
#include "runtime/player/sdl/wayland.h"

#include <SDL.h>

#include <chrono>
#include <csignal>
#include <thread>

namespace playbench::player {
namespace {

constexpr int windowWidth = 1280;
constexpr int windowHeight = 720;

volatile std::sig_atomic_t isToldToEnd = 0;

/// Lets the game save before it ends, at a logout, a shutdown or Ctrl+C.
void catchEndingSignals() {
    for (const int signal : {SIGTERM, SIGINT, SIGHUP}) {
        // Under nohup it is meant to outlive its terminal.
        if (std::signal(signal, [](int) { isToldToEnd = 1; }) == SIG_IGN && signal == SIGHUP) {
            std::signal(signal, SIG_IGN);
        }
    }
}

bool wantsWayland() {
    const char* driver = SDL_GetHint(SDL_HINT_VIDEODRIVER);
    return driver != nullptr
               ? std::string_view(driver).starts_with("wayland")
               : SDL_getenv("DISPLAY") == nullptr && SDL_getenv("WAYLAND_DISPLAY") != nullptr;
}

std::filesystem::path dataFolder(const char* name) {
    const std::unique_ptr<char, void (*)(void*)> folder(SDL_GetPrefPath("Playbench", name),
                                                        SDL_free);
    return folder ? folder.get() : "";
}

/// Returns Retry or Quit.
Intent play(Game& game, SDL_Renderer* renderer, Canvas& canvas, Gamepads& gamepads) {
    using Clock = std::chrono::steady_clock;

    for (auto last = Clock::now(); isToldToEnd == 0;) {
        while (const auto event = pollEvent()) {
            game.handle(*event);
        }
        if (const auto request = game.takeRequest()) {
            return *request;
        }
        game.setKeyLabels(keyLabelsOfSdl());
        gamepads.poll(game.seats());
        const auto now = Clock::now();
        game.advance(std::chrono::duration<double>(now - std::exchange(last, now)).count());
        game.draw(canvas);
        SDL_RenderPresent(renderer);
        // Not every driver waits for the display.
        std::this_thread::sleep_until(now + std::chrono::milliseconds(8));
    }
    return Intent::Quit;
}

} // namespace

Status playInWindow(const content::ContentPtr& content, const content::AssetReader& assets,
                    sim::RunSetup setup, const std::filesystem::path& saveFile,
                    const std::filesystem::path& recordings) {
    const auto failure = [] {
        return Error{std::string("Cannot open a window: ") + SDL_GetError() + ".", Fault::Io};
    };
    if (wantsWayland() && isWaylandWithoutInput()) {
        return Error{"Cannot open a window: the Wayland display has no keyboard or mouse.",
                     Fault::Io};
    }
    catchEndingSignals();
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
    // Keys go by their place, so an input method must not take them for text.
    SDL_StopTextInput();
    SdlRenderer output(renderer.get());
    Canvas canvas(output, assets);
    Speaker speaker;
    while (true) {
        Soundtrack soundtrack(speaker, assets);
        auto game = Game::start(content, setup, &soundtrack, saveFile);
        if (!game) {
            return game.error();
        }
        game->session().record(recordings, assets);
        const Intent request = play(*game, renderer.get(), canvas, gamepads);
        if (Status left = game->leave(request); !left || request == Intent::Quit) {
            return left;
        }
        setup = game->session().setup();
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

Result<std::filesystem::path> usualSaveFile(const content::ProjectDef& game) {
    const std::filesystem::path folder = dataFolder("saves");
    std::vector<std::string> names = game.formerNames;
    names.insert(names.begin(), game.name);
    return folder.empty() ? folder : save::homeOfGame(folder, game.id, names);
}

std::filesystem::path usualRecordingsFolder() {
    return dataFolder("recordings");
}

} // namespace playbench::player

#include "runtime/player/game/game.h"

#include "runtime/sim/api/simulation.h"

#include <algorithm>

namespace playbench::player {

Game::Parts::Parts(replay::Playthrough run, save::SaveSlot saveSlot, Soundtrack* soundtrack)
    : feedback{viewport, soundtrack}, session(std::move(run), std::move(saveSlot), feedback),
      seats(session, viewport), playback(session, seats, feedback),
      menus(session, playback, seats, viewport, soundtrack),
      view(session, feedback, menus, seats, viewport),
      router(session, seats, playback, menus, view.overlays()) {
    session.onRunReplaced = [this] {
        playback.resetBots();
        view.clearPick();
    };
    playback.onPauseSet = [this] { menus.resetSelection(); };
    playback.onSeek = [this] {
        menus.cancelSeed();
        menus.skipSpeech();
    };
}

Game::Game(replay::Playthrough run, save::SaveSlot saveSlot, Soundtrack* soundtrack)
    : parts_(std::make_unique<Parts>(std::move(run), std::move(saveSlot), soundtrack)) {}

Game::Game(replay::Playthrough run, Soundtrack* soundtrack)
    : Game(std::move(run), save::SaveSlot(), soundtrack) {}

Game::Game(sim::Simulation simulation, Soundtrack* soundtrack,
           const std::filesystem::path& saveFile) {
    const content::Content& all = *simulation.content();
    save::SaveSlot saveSlot(saveFile, all, all.idOf(simulation.frame().mode));
    parts_ = std::make_unique<Parts>(replay::Playthrough(std::move(simulation)),
                                     std::move(saveSlot), soundtrack);
}

Result<Game> Game::start(const content::ContentPtr& content, const sim::RunSetup& setup,
                         Soundtrack* soundtrack, const std::filesystem::path& saveFile) {
    save::SaveSlot saveSlot(saveFile, *content, setup.mode);
    auto run = startRun(saveSlot, content, setup);
    if (!run) {
        return run.error();
    }
    return Game(std::move(*run), std::move(saveSlot), soundtrack);
}

void Game::advance(double seconds) {
    constexpr double longestFrame = 0.1;
    seconds = std::min(seconds, longestFrame);
    parts_->feedback.notices.advance(playback().isFrozen() ? 0 : seconds);
    parts_->menus.advance(seconds, controls().takePointerMoved());
    parts_->router.dispatch();
    if (Soundtrack* soundtrack = parts_->feedback.soundtrack) {
        soundtrack->updateMusic(simulation(), playback().isPaused());
    }
    if (!menus().isPrompting()) {
        playback().advance(seconds);
    }
}

} // namespace playbench::player

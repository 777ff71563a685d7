#pragma once

#include "runtime/player/game/input_router.h"
#include "runtime/player/game/view.h"

#include <memory>

namespace playbench::player {

/// One run as a person plays it. A host, such as the standalone player or the editor's dock, feeds
/// it input and time and has it draw. It only connects its parts, which a tester's tools use
/// directly.
class Game {
public:
    /// Without a soundtrack it is silent. One that is given must outlive it.
    /// Without a file nothing can be saved. `start` also plays by the profiles beside that file.
    explicit Game(sim::Simulation simulation, Soundtrack* soundtrack = nullptr,
                  const std::filesystem::path& saveFile = {});
    /// For a recording. It keeps no profile and no saved game.
    explicit Game(replay::Playthrough run, Soundtrack* soundtrack);
    static Result<Game> start(const content::ContentPtr& content, const sim::RunSetup& setup,
                              Soundtrack* soundtrack, const std::filesystem::path& saveFile);

    void handle(const InputEvent& event) { parts_->router.handle(event); }
    /// One for each player.
    std::span<Controls> seats() { return parts_->seats.taken(); }
    Controls& controls(int seat = 0) { return parts_->seats.of(seat); }
    /// For the hints that name keys.
    void setKeyLabels(KeyLabels labels) { parts_->seats.setKeyLabels(std::move(labels)); }

    /// Acts on the controls, and plays the ticks that are due. After a stall it does not catch up.
    void advance(double seconds);
    void draw(Canvas& canvas) { view().draw(canvas); }

    /// Retry or Quit, once after the player has asked for it. The host then calls `leave`.
    std::optional<Intent> takeRequest() { return parts_->menus.takeRequest(); }
    Status leave(Intent reason) { return session().leave(reason); }

    const replay::Playthrough& run() const { return parts_->session.run(); }
    const sim::Simulation& simulation() const { return run().simulation(); }
    Status apply(const replay::Action& action) { return session().apply(action); }
    /// The screen in front of the game.
    std::optional<Menu> menu() const { return menus().current(); }

    Session& session() { return parts_->session; }
    Playback& playback() { return parts_->playback; }
    const Playback& playback() const { return parts_->playback; }
    View& view() { return parts_->view; }
    const View& view() const { return parts_->view; }
    const MenuController& menus() const { return parts_->menus; }
    const Notices& notices() const { return parts_->feedback.notices; }

private:
    /// Each refers only to those before it. They are on the heap, so that a game can be moved.
    struct Parts {
        Parts(replay::Playthrough run, save::SaveSlot saveSlot, Soundtrack* soundtrack);

        Viewport viewport;
        Feedback feedback;
        Session session;
        Seats seats;
        Playback playback;
        MenuController menus;
        View view;
        InputRouter router;
    };

    Game(replay::Playthrough run, save::SaveSlot saveSlot, Soundtrack* soundtrack);

    std::unique_ptr<Parts> parts_;
};

} // namespace playbench::player

#pragma once

#include "runtime/base/limits.h"
#include "runtime/player/scene/camera.h"
#include "runtime/player/scene/effects.h"
#include "runtime/player/screens/menu.h"
#include "runtime/player/screens/notices.h"
#include "runtime/player/screens/screens.h"
#include "runtime/player/sound/soundtrack.h"
#include "runtime/save/keeper.h"

#include <array>
#include <filesystem>

namespace playbench::player {

/// One run as a person plays it: the simulation with its screens, effects and controls. The
/// editor's dock and the standalone player both only feed it input and time, and show its picture.
class Game {
public:
    /// Without a soundtrack it is silent. One that is given must outlive it.
    /// Without a file nothing can be saved. `start` also plays by the profiles beside that file.
    explicit Game(sim::Simulation simulation, Soundtrack* soundtrack = nullptr,
                  const std::filesystem::path& saveFile = {});
    static Result<Game> start(const content::ContentPtr& content, const sim::RunSetup& setup,
                              Soundtrack* soundtrack, const std::filesystem::path& saveFile);

    /// What `start` was given, with the seed and the number of players as chosen in the game. In a
    /// mode with profiles it also has their characters, so that it leads to the camp.
    sim::RunSetup setup() const;
    /// Writes what is still unwritten and, on Quit, saves if the mode says so.
    Status leave(Intent wish);

    const sim::Simulation& simulation() const { return simulation_; }
    /// One for each player.
    std::span<Controls> seats() {
        return std::span(seats_).first(simulation_.world().players.size());
    }
    /// A seat that nobody has is the last player's.
    Controls& controls(int seat = 0) {
        return seats()[std::min<std::size_t>(seat, seats().size() - 1)];
    }
    bool showsShapes() const { return showsShapes_; }

    /// Acts on the controls, and plays the ticks that are due. After a stall it does not catch up.
    void advance(double seconds);
    void draw(Canvas& canvas);

    Status apply(const sim::Command& command);

    bool isPaused() const { return isPaused_; }
    void setPaused(bool paused);
    /// The pause screen would hide what a designer has paused to look at.
    void freeze();

    /// Retry or Quit, once after the player has asked for it.
    std::optional<Intent> takeRequest() { return std::exchange(request_, std::nullopt); }

    const Notices& notices() const { return notices_; }

    /// The screen in front of the game, and where its entries were last drawn, in pixels.
    std::optional<Menu> menu() const;
    Vec2 pixelOfEntry(int index) const;

private:
    void press(int player, Button button);
    /// Whose offer is shown.
    int decider() const;
    void takeTyped();
    void changeSetUp(Intent intent);
    void startOver(const sim::RunSetup& setup);
    void report(const Status& status);
    void pressInPlay(int player, Button button);
    void pressInMenu(const Menu& menu, Button button);
    std::optional<int> entryUnderPointer(const Menu& menu) const;
    void activate(const Menu& menu, int index);
    void save();
    void continueSaved();
    Surroundings surroundings() const;
    void playTick();
    void observe();
    Box screen() const;

    sim::Simulation simulation_;
    Soundtrack* soundtrack_;
    std::array<Controls, limits::players> seats_;
    sim::RunSetup setup_;
    Effects effects_;
    Notices notices_;
    save::Keeper keeper_;
    /// The digits so far, while a seed is being typed.
    std::optional<std::string> typedSeed_;
    bool showsShapes_ = false;
    /// For how long the present line of a dialogue has been typing.
    double speechSeconds_ = 0;
    double stoppedSeconds_ = 0;
    bool isPaused_ = false;
    bool isFrozen_ = false;
    /// By player: what was pressed since the last tick, however briefly.
    std::array<sim::Input, limits::players> tapped_;
    double owedSeconds_ = 0;
    int selected_ = 0;
    double menuSeconds_ = 0;
    std::optional<Intent> request_;
    Vec2 pixelSize_ = {1280, 720};
};

} // namespace playbench::player

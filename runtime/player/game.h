#pragma once

#include "runtime/player/scene/effects.h"
#include "runtime/player/screens/menu.h"
#include "runtime/player/screens/notices.h"
#include "runtime/player/screens/screens.h"
#include "runtime/player/sound/soundtrack.h"

#include <filesystem>

namespace playbench::player {

/// One run as a person plays it: the simulation with its screens, effects and controls. The
/// editor's dock and the standalone player both only feed it input and time, and show its picture.
class Game {
public:
    /// Without a soundtrack it is silent. One that is given must outlive it.
    /// Without a file nothing can be saved.
    explicit Game(sim::Simulation simulation, Soundtrack* soundtrack = nullptr,
                  std::filesystem::path saveFile = {});

    const sim::Simulation& simulation() const { return simulation_; }
    Controls& controls() { return controls_; }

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
    void press(Button button);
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
    Controls controls_;
    Effects effects_;
    Notices notices_;
    std::filesystem::path saveFile_;
    bool hasSave_ = false;
    /// For how long the present line of a dialogue has been typing.
    double speechSeconds_ = 0;
    double stoppedSeconds_ = 0;
    bool isPaused_ = false;
    bool isFrozen_ = false;
    bool wantsDash_ = false;
    double owedSeconds_ = 0;
    int selected_ = 0;
    double menuSeconds_ = 0;
    std::optional<Intent> request_;
    Vec2 pixelSize_ = {1280, 720};
};

} // namespace playbench::player

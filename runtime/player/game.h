#pragma once

#include "runtime/base/limits.h"
#include "runtime/bots/bot.h"
#include "runtime/player/scene/camera.h"
#include "runtime/player/scene/effects.h"
#include "runtime/player/scene/overlays.h"
#include "runtime/player/screens/menu.h"
#include "runtime/player/screens/notices.h"
#include "runtime/player/screens/screens.h"
#include "runtime/player/sound/soundtrack.h"
#include "runtime/save/keeper.h"
#include "runtime/save/tape.h"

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
    /// For a recording. It keeps no profile and no saved game.
    explicit Game(replay::Playthrough run, Soundtrack* soundtrack);
    static Result<Game> start(const content::ContentPtr& content, const sim::RunSetup& setup,
                              Soundtrack* soundtrack, const std::filesystem::path& saveFile);

    /// What `start` was given, with the seed and the number of players as chosen in the game. In a
    /// mode with profiles it also has their characters, so that it leads to the camp.
    sim::RunSetup setup() const;
    /// For a player who wants to stop: saves if the mode says so, and requests Quit. If saving
    /// fails it asks first, unless it is asking already.
    void quit();
    /// Writes what is still unwritten and, on Quit, saves if the mode says so. It asks nothing.
    Status leave(Intent wish);

    const sim::Simulation& simulation() const { return run_.simulation(); }
    /// One for each player.
    std::span<Controls> seats() {
        return std::span(seats_).first(simulation().world().players.size());
    }
    /// A seat that nobody has is the last player's.
    Controls& controls(int seat = 0) {
        return seats()[std::min<std::size_t>(seat, seats().size() - 1)];
    }

    void setKey(Key key, bool isDown, bool isRepeat = false);
    /// For the hints that name keys.
    void setKeyLabels(KeyLabels labels) { keyLabels_ = std::move(labels); }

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

    /// Keeps each run on disk in that folder from now on.
    void record(const std::filesystem::path& folder, const content::AssetReader& assets);
    const replay::Playthrough& run() const { return run_; }
    Status saveRecording(const std::filesystem::path& file, const content::AssetReader& assets);
    void addNote(std::string text, std::string screenshot);

    /// In the past it plays what was recorded, takes no input, and holds still at the end.
    void seek(int tick, std::optional<int> commands = {});
    void stepOnce();
    void takeOver();
    void setSpeed(double speed) { speed_ = speed; }
    /// It plays every player, until it is taken away again.
    void setBot(std::optional<bots::Skill> skill);
    bool hasBot() const { return !bots_.empty(); }
    /// Holds still whenever the condition comes to hold for the first player. An empty one never
    /// does.
    Status pauseWhen(const std::string& condition);

    Overlays& overlays() { return overlays_; }
    void pick(Vec2 pixel);
    void pickNext() { picked_ = replay::pickAfter(simulation().world(), picked_); }
    const replay::Pick& picked() const { return picked_; }

private:
    void replaceRun(replay::Playthrough run);
    void watchCondition();
    void sendInput();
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
    Status keep(Intent wish);
    bool savesUnasked() const;
    bool isAsking() const;
    Menu question() const;
    void openQuestion();
    void answer(Intent intent);
    void saveByHand();
    void save();
    void continueSaved();
    Surroundings surroundings() const;
    void playTick();
    void observe();
    Box screen() const;

    replay::Playthrough run_;
    Soundtrack* soundtrack_;
    std::array<Controls, limits::players> seats_;
    sim::RunSetup setup_;
    Effects effects_;
    Notices notices_;
    KeyLabels keyLabels_;
    save::Keeper keeper_;
    /// The questions that the player's own wish has raised.
    bool asksToReplace_ = false;
    std::optional<Error> failureToQuit_;
    /// The digits so far, while a seed is being typed.
    std::optional<std::string> typedSeed_;
    save::Tape tape_;
    double speed_ = 1;
    std::optional<bots::Skill> botSkill_;
    std::vector<bots::Bot> bots_;
    std::string pauseText_;
    content::Condition pauseCondition_;
    /// The content version that it is bound to.
    std::uint64_t pauseContent_ = 0;
    bool wasConditionMet_ = false;
    Overlays overlays_;
    replay::Pick picked_;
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

#pragma once

#include "runtime/player/game/playback.h"
#include "runtime/player/screens/screens.h"

namespace playbench::player {

/// Which screen is in front of the game, what is selected on it, and what its entries do.
class MenuController {
public:
    /// Without a soundtrack no screen offers volumes.
    MenuController(Session& session, Playback& playback, const Seats& seats,
                   const Viewport& viewport, Soundtrack* soundtrack)
        : session_(session), playback_(playback), seats_(seats), viewport_(viewport),
          soundtrack_(soundtrack) {}

    std::optional<Menu> current() const;
    int selected() const { return selected_; }
    /// The player whose offer is shown.
    int decider() const;
    /// The middle of an entry, as it was last drawn.
    Vec2 pixelOfEntry(int index) const;
    /// Whether the screen is a question about saving, which stops the game.
    bool isPrompting() const;

    /// Call it every frame. A pointer that has moved selects the entry under it.
    void advance(double seconds, bool hasPointerMoved);
    /// `menu` is the current one.
    void press(const Menu& menu, Button button);
    void activate(const Menu& menu, int index);
    void cancelPrompt() { answerPrompt(Intent::Cancel); }
    void resetSelection() { selected_ = 0; }

    bool isEnteringSeed() const { return typedSeed_.has_value(); }
    /// Digits, and '\b' to take one back.
    void typeSeed(std::string_view characters);
    void cancelSeed() { typedSeed_.reset(); }

    /// A line of dialogue appears letter by letter. These take it to its start and to its end.
    void restartSpeech() { speechSeconds_ = 0; }
    void skipSpeech();

    /// Saves if the mode says so, and requests Quit. If saving fails it asks first, unless it is
    /// asking already.
    void quit();
    /// Retry or Quit, once after the player has asked for it.
    std::optional<Intent> takeRequest() { return std::exchange(request_, std::nullopt); }

private:
    MenuContext context() const;
    std::optional<int> entryUnderPointer(const Menu& menu) const;
    void choose(const Menu& menu, int index);
    void changeSetup(Intent intent);
    void cycleVolume(int Volumes::* channel);
    void saveByHand();
    void openPrompt();
    void answerPrompt(Intent intent);

    Session& session_;
    Playback& playback_;
    const Seats& seats_;
    const Viewport& viewport_;
    Soundtrack* soundtrack_;
    int selected_ = 0;
    /// For how long a screen has been open, and its line of dialogue has been appearing.
    double openSeconds_ = 0;
    double speechSeconds_ = 0;
    /// The digits so far, while a seed is being typed.
    std::optional<std::string> typedSeed_;
    /// The prompts that Save and Quit raise.
    bool isConfirmingOverwrite_ = false;
    std::optional<Error> quitFailure_;
    std::optional<Intent> request_;
};

} // namespace playbench::player

#pragma once

#include "runtime/bots/bot.h"
#include "runtime/player/game/breakpoint.h"
#include "runtime/player/game/seats.h"

namespace playbench::player {

/// A run's time: it turns seconds into ticks, played by people, by bots or from the recording.
class Playback {
public:
    Playback(Session& session, Seats& seats, Feedback& feedback)
        : session_(session), seats_(seats), feedback_(feedback) {}

    /// Called on each pause, freeze and resume.
    std::function<void()> onPauseSet;
    std::function<void()> onSeek;

    /// Plays the ticks that are due after so much real time.
    void advance(double seconds);
    void setSpeed(double speed) { speed_ = speed; }

    bool isPaused() const { return isPaused_; }
    /// A run that is over cannot be paused.
    void setPaused(bool paused);
    bool isFrozen() const { return isFrozen_; }
    /// Pauses without the pause screen, which would hide what a designer wants to look at.
    void freeze();
    /// Freezes, and plays one tick.
    void stepOnce();
    /// Freezes whenever the condition comes to hold for the first player. An empty one never does.
    Status pauseWhen(const std::string& condition);

    /// In the past it plays what was recorded, takes no input, and freezes at the end.
    void seek(int tick, std::optional<int> commands = {});
    /// Drops what was recorded after the present moment, to play on from here.
    void takeOver();

    /// A bot plays every player, until it is taken away again.
    void setBot(std::optional<bots::Skill> skill);
    bool hasBot() const { return !bots_.empty(); }
    /// For a run that the bots have not followed up to here.
    void resetBots();

private:
    void playTick();
    void sendCommands();

    Session& session_;
    Seats& seats_;
    Feedback& feedback_;
    bool isPaused_ = false;
    bool isFrozen_ = false;
    double speed_ = 1;
    /// Game time that has passed and has not been played yet.
    double accumulatedSeconds_ = 0;
    double hitStopSeconds_ = 0;
    Breakpoint breakpoint_;
    std::optional<bots::Skill> botSkill_;
    std::vector<bots::Bot> bots_;
};

} // namespace playbench::player

#include "runtime/player/game/playback.h"

#include "runtime/base/ticks.h"
#include "runtime/sim/api/kinds.h"

namespace playbench::player {

void Playback::advance(double seconds) {
    if (isPaused_) {
        return;
    }
    hitStopSeconds_ = std::max(hitStopSeconds_ - seconds, feedback_.effects.takeHitStop());
    if (hitStopSeconds_ > 0 && speed_ <= 1) {
        return;
    }
    seconds *= speed_;
    feedback_.effects.advance(static_cast<float>(seconds));
    // Rounding keeps a display that runs at about 60 Hz on one tick a frame.
    for (accumulatedSeconds_ += seconds; accumulatedSeconds_ > secondsPerTick / 2;
         accumulatedSeconds_ -= secondsPerTick) {
        if (!isPaused_) {
            playTick();
        }
    }
}

void Playback::playTick() {
    const bool wasInThePast = session_.run().isInThePast();
    if (!wasInThePast) {
        // A recording that has diverged is only played on by taking it over.
        if (session_.run().divergence()) {
            return freeze();
        }
        sendCommands();
    }
    session_.step();
    if (breakpoint_.isHit(session_.simulation())) {
        freeze();
        feedback_.notices.post(session_.frame(), {"Paused: " + breakpoint_.text(), palette::gold});
        feedback_.notices.skipFadeIn();
    }
    if (wasInThePast && !session_.run().isInThePast()) {
        freeze();
    }
}

void Playback::sendCommands() {
    if (bots_.empty()) {
        return seats_.sendInput();
    }
    for (bots::Bot& bot : bots_) {
        if (const auto action = bot.decide(session_.simulation())) {
            session_.report(session_.apply(*action));
        }
    }
}

void Playback::setPaused(bool paused) {
    isPaused_ = paused && session_.simulation().outcome() == sim::Outcome::Playing;
    isFrozen_ = false;
    onPauseSet();
}

void Playback::freeze() {
    setPaused(true);
    isFrozen_ = true;
}

void Playback::stepOnce() {
    freeze();
    playTick();
    feedback_.effects.advance(secondsPerTick);
}

Status Playback::pauseWhen(const std::string& condition) {
    return breakpoint_.set(*session_.frame().content, condition);
}

void Playback::seek(int tick, std::optional<int> commands) {
    session_.seek(tick, commands);
    hitStopSeconds_ = 0;
    breakpoint_.disarm();
    freeze();
    onSeek();
}

void Playback::takeOver() {
    session_.takeOver();
    resetBots();
}

void Playback::setBot(std::optional<bots::Skill> skill) {
    botSkill_ = std::move(skill);
    resetBots();
}

void Playback::resetBots() {
    bots_.clear();
    for (int player = 0; botSkill_ && player < session_.simulation().playerCount(); ++player) {
        bots_.emplace_back(*botSkill_, player, session_.frame().seed);
    }
}

} // namespace playbench::player

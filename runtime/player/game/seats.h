#pragma once

#include "runtime/base/limits.h"
#include "runtime/player/game/session.h"
#include "runtime/player/input/keyboard.h"
#include "runtime/sim/api/command.h"

#include <array>

namespace playbench::player {

/// The controls of the people at this machine, and the input that they give for each tick.
class Seats {
public:
    Seats(Session& session, const Viewport& viewport) : session_(session), viewport_(viewport) {}

    /// One for each player of the run.
    std::span<Controls> taken() {
        return std::span(controls_).first(session_.simulation().playerCount());
    }
    /// A seat that nobody has is the last player's.
    Controls& of(int seat) { return taken()[std::min<std::size_t>(seat, taken().size() - 1)]; }
    std::span<Controls> all() { return controls_; }
    /// In pixels. The mouse is the first seat's.
    std::optional<Vec2> pointer() const { return controls_[0].pointer(); }

    const KeyLabels& keyLabels() const { return keyLabels_; }
    void setKeyLabels(KeyLabels labels) { keyLabels_ = std::move(labels); }

    /// These count for the next tick, even if the button is released before it.
    void bufferDash(int player) { buffered_.at(player).dash = true; }
    void bufferAttack(int player) { buffered_.at(player).attack = true; }

    /// Call it before each tick that people play.
    void sendInput();

private:
    Session& session_;
    const Viewport& viewport_;
    std::array<Controls, limits::players> controls_;
    std::array<sim::Input, limits::players> buffered_;
    KeyLabels keyLabels_;
};

} // namespace playbench::player

#pragma once

#include "runtime/player/input/controls.h"

#include <map>
#include <memory>
#include <span>

namespace playbench::player {

/// Every connected gamepad. It needs neither SDL's video nor its event loop.
class Gamepads {
public:
    Gamepads();
    Gamepads(const Gamepads&) = delete;
    Gamepads& operator=(const Gamepads&) = delete;
    ~Gamepads();

    /// Notices gamepads that come and go, and passes on what they hold. Call it every frame.
    /// The first pad is the last player's, the second goes to the one before, and so on round,
    /// because the first player has the keyboard.
    void poll(std::span<Controls> seats);

private:
    struct Pad;

    void openNewPads();
    void pollSeat(std::span<Controls> seats, std::size_t seat) const;

    bool isAvailable_ = false;
    std::map<int, std::unique_ptr<Pad>> pads_;
};

} // namespace playbench::player

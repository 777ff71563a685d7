#pragma once

#include "runtime/player/input/gamepad_seats.h"

#include <span>
#include <vector>

namespace playbench::player {

/// Every connected gamepad. It needs neither SDL's video nor its event loop.
class Gamepads {
public:
    Gamepads();
    Gamepads(const Gamepads&) = delete;
    Gamepads& operator=(const Gamepads&) = delete;
    ~Gamepads();

    /// Notices gamepads that come and go, and passes on what they hold. Call it every frame.
    void poll(std::span<Controls> seats);

private:
    struct Device;

    void openNewDevices();

    bool isAvailable_ = false;
    std::vector<Device> devices_;
    GamepadSeats seating_;
};

} // namespace playbench::player

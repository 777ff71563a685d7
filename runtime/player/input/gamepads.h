#pragma once

#include "runtime/player/input/controls.h"

#include <map>
#include <memory>

namespace playbench::player {

/// Every connected gamepad, as one. It needs neither SDL's video nor its event loop.
class Gamepads {
public:
    Gamepads();
    Gamepads(const Gamepads&) = delete;
    Gamepads& operator=(const Gamepads&) = delete;
    ~Gamepads();

    /// Notices gamepads that come and go, and passes on what they hold. Call it every frame.
    void poll(Controls& controls);

private:
    struct Pad;

    void openNewPads();

    bool isAvailable_ = false;
    std::map<int, std::unique_ptr<Pad>> pads_;
};

} // namespace playbench::player

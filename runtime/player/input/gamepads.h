#pragma once

#include "runtime/player/input/controls.h"

#include <memory>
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
    /// The first pad is the last player's, the second goes to the one before, and so on round,
    /// because the first player has the keyboard. A pad keeps its seat while others come and go,
    /// and gets it again when it comes back. A new one takes the first seat that was left.
    void poll(std::span<Controls> seats);

private:
    struct Pad;

    void openNewPads();
    void place(Pad pad);
    void pollSeat(std::span<Controls> seats, std::size_t seat) const;

    bool isAvailable_ = false;
    /// In the order in which seats are dealt. One that is unplugged stays, to hold its place.
    std::vector<Pad> pads_;
    std::size_t seatCount_ = 0;
    std::uint64_t departures_ = 0;
};

} // namespace playbench::player

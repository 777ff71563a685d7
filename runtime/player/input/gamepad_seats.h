#pragma once

#include "runtime/player/input/controls.h"

#include <span>
#include <vector>

namespace playbench::player {

/// Named as on an Xbox pad.
enum class PadButton : std::uint8_t {
    Up,
    Down,
    Left,
    Right,
    A,
    B,
    X,
    Y,
    RightShoulder,
    Back,
    Start
};

/// What a pad is recognised by when it reconnects. Many pads have no serial number, and a path may
/// change or go to another pad.
struct PadIdentity {
    std::string model;
    std::string serial;
    std::string path;
};

/// A connected pad, as a platform reports it.
struct PadState {
    /// A new one for each connection.
    int connection = 0;
    PadIdentity identity;
    /// Each axis is from -1 to 1, with no dead zone.
    Vec2 leftStick = {};
    Vec2 rightStick = {};
    /// From 0 to 1.
    float rightTrigger = 0;
    std::set<PadButton> held = {};
};

/// Assigns gamepads to players, and passes on what they hold.
///
/// The first pad is the last player's, the second goes to the one before, and so on round, because
/// the first player has the keyboard. A pad keeps its seat while others come and go, and gets it
/// again when it reconnects. A new one takes the first seat that was left.
class GamepadSeats {
public:
    /// Call it every frame, with all connected pads in the order of their arrival.
    void update(std::span<const PadState> pads, std::span<Controls> seats);

private:
    struct Slot {
        /// Empty once the pad is unplugged.
        std::optional<int> connection;
        PadIdentity identity;
        /// Counts up with each pad that is unplugged.
        std::uint64_t leftAt = 0;

        std::pair<int, std::uint64_t> likeness(const PadIdentity& arrival) const;
    };

    void followConnections(std::span<const PadState> pads);

    /// In the order in which seats are assigned. An unplugged pad's slot stays, to hold its place.
    std::vector<Slot> slots_;
    std::size_t seatCount_ = 0;
    std::uint64_t departures_ = 0;
};

} // namespace playbench::player

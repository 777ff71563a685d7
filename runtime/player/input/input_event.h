#pragma once

#include "runtime/player/input/keyboard.h"

#include <variant>

/// What a platform reports of its window. Gamepads are polled instead; see `GamepadSeats`.
namespace playbench::player {

struct KeyEvent {
    Key key = Key::Space;
    bool isDown = true;
    bool isRepeat = false;
};

struct MouseButtonEvent {
    bool isPrimary = true;
    bool isDown = true;
};

struct MouseMoveEvent {
    /// In pixels from the picture's top left corner.
    Vec2 position;
};

struct FocusLostEvent {};

/// The user wants to close the window.
struct CloseEvent {};

using InputEvent =
    std::variant<KeyEvent, MouseButtonEvent, MouseMoveEvent, FocusLostEvent, CloseEvent>;

} // namespace playbench::player
